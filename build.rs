//! Lists `variants/*.variant`, so that adding a file is all it takes to ship a game.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=variants");
    let mut names = Vec::new();
    for entry in fs::read_dir("variants")? {
        let file = entry?.file_name();
        names.extend(file.to_str().and_then(|file| file.strip_suffix(".variant")).map(str::to_owned));
    }
    names.sort();
    let entry = |name: &String| {
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/variants/{name}.variant\"))),\n")
    };
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join("shipped.rs"), format!("&[\n{}]", names.iter().map(entry).collect::<String>()))
}
