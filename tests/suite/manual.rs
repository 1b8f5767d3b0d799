//! Runs the `console` examples of the README and the docs.
//!
//! Each page has a folder of its own, with a copy of `variants/`. A `variant` block is saved as the
//! `.variant` file that the next command names. Output is standard error and then standard output; in it,
//! a line `...` stands for any lines, and what follows a REPL's prompt is typed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::program::{folder_with, wazir_in};

const PROMPTS: [&str; 3] = ["White> ", "Black> ", "> "];

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// The words of a command line, which may be in quotes of either kind.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for letter in line.trim().chars() {
        match letter {
            '"' | '\'' if quote.is_none_or(|open| open == letter) => quote = quote.xor(Some(letter)),
            ' ' if quote.is_none() => words.push(String::new()),
            _ => words.last_mut().unwrap().push(letter),
        }
    }
    words
}

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((gap, rest)) if ["...", "…"].contains(&gap.trim()) => {
            (0..=found.len()).any(|skipped| matches(rest, &found[skipped..]))
        }
        Some((line, rest)) => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

/// What is wrong with one command and its output, if anything.
fn try_example(folder: &Path, example: &str, unsaved: &mut Option<&str>) -> Option<String> {
    let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
    let words = words(line);
    assert_eq!(words[0], "wazir", "only `wazir` is run: {line}");
    let args: Vec<&str> = words[1..].iter().map(String::as_str).collect();
    if let Some(file) = args.iter().find(|word| word.ends_with(".variant") && !word.contains('/'))
        && let Some(text) = unsaved.take()
    {
        fs::write(folder.join(file), text).unwrap();
    }
    let typed = expected.lines().filter_map(|line| PROMPTS.iter().find_map(|prompt| line.strip_prefix(prompt)));
    let run = wazir_in(folder, &args, &typed.collect::<Vec<_>>().join("\n"));
    let found = run.stderr + &run.stdout;
    (!matches(&lines(expected), &lines(&found))).then(|| format!("$ {line}\n{found}"))
}

#[test]
fn console_examples_show_what_the_program_prints() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut count, mut faults) = (0, Vec::new());
    for page in [files_in(root, "md"), files_in(&root.join("docs"), "md")].concat() {
        let folder = folder_with(&[]);
        fs::create_dir(folder.path().join("variants")).unwrap();
        for game in files_in(&root.join("variants"), "variant") {
            fs::copy(&game, folder.path().join("variants").join(game.file_name().unwrap())).unwrap();
        }
        let text = fs::read_to_string(&page).unwrap();
        let mut unsaved = None;
        for block in text.split("\n```").skip(1).step_by(2) {
            unsaved = block.strip_prefix("variant\n").or(unsaved);
            for example in block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1) {
                faults.extend(
                    try_example(folder.path(), example, &mut unsaved)
                        .map(|found| format!("{}:\n{found}", page.display())),
                );
                count += 1;
            }
        }
    }
    assert!(count > 0 && faults.is_empty(), "these examples now print something else:\n\n{}", faults.join("\n"));
}
