//! Every `.variant` example in the manual passes `wazir check`.

use std::fs;
use std::path::Path;

use crate::program::{folder_with, wazir_in};

#[test]
fn the_manual_s_examples_pass_the_check() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = [root.to_owned(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let pages = pages.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files = Vec::new();
    for page in pages.filter(|page| page.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let fences: Vec<&str> = text.split("```").skip(1).step_by(2).collect();
        for (number, fence) in fences.iter().enumerate() {
            // One that is there to show a failed check is run with its transcript, in `manual.rs`.
            if fences.get(number + 1).is_some_and(|next| next.starts_with("console") && next.contains("failed")) {
                continue;
            }
            let example = match fence.split_once('\n') {
                Some(("variant", whole)) => whole.to_owned(),
                Some(("variant-pieces" | "variant-rules", part)) => {
                    format!("variant \"Example\"\nextends chess\n{part}")
                }
                _ => continue,
            };
            files.push((format!("{}-{}.variant", page.file_stem().unwrap().display(), number + 1), example));
        }
    }
    assert!(files.len() > 30, "only {} examples were found", files.len());
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    wazir_in(folder_with(&files).path(), &["check", "."], "").ok();
}

#[test]
fn every_piece_of_the_library_loads() {
    let library = include_str!("../../variants/library/pieces.variant");
    wazir::Variant::from_text(&format!("variant \"Library\"\nsetup \"8/8/8/8/8/8/8/8\"\n{library}"), &[]).unwrap();
}
