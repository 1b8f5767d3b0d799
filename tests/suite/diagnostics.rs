//! A snapshot for each code, with the source above the messages. The cases are in `tests/data/faults.txt`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::program::{folder_with, shipped_files, wazir, wazir_in};

/// What `wazir check` says about a case, which must have no other code.
fn messages(code: &str, source: &str) -> String {
    let folder = folder_with(&[]);
    for file in format!("case.variant\n{source}").split("-- ") {
        let (name, text) = file.split_once('\n').unwrap();
        let parts: Vec<&[u8]> = text.split("<E9>").map(str::as_bytes).collect();
        fs::write(folder.path().join(name), parts.join(&0xe9)).unwrap();
    }
    let stderr = wazir_in(folder.path(), &["check", "--deny-warnings", "case.variant"], "").stderr;
    let headings = stderr.lines().filter_map(|line| line.strip_prefix("error[").or(line.strip_prefix("warning[")));
    assert_eq!(headings.collect::<BTreeSet<_>>(), BTreeSet::from([&*format!("{code}]")]), "{source}\n{stderr}");
    stderr
}

#[test]
fn every_code_has_a_snapshot() {
    let mut snapshots = BTreeMap::<&str, String>::new();
    let cases = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/faults.txt")).unwrap();
    for case in cases.split_inclusive("\n== ").skip(1) {
        let (heading, body) = case.trim_end_matches("== ").split_once('\n').unwrap();
        let code = heading.trim_end_matches(" +");
        let source = if code == heading { body.to_owned() } else { format!("variant \"Case\"\nextends chess\n{body}") };
        *snapshots.entry(code).or_default() += &format!("{source}\n{}{}\n", messages(code, &source), "=".repeat(80));
    }
    let manual = include_str!("../../docs/diagnostics.md").lines().take_while(|&line| line != "## Importing");
    let documented: BTreeSet<&str> = manual.filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(snapshots.keys().copied().collect::<BTreeSet<_>>(), documented);
    for (code, snapshot) in snapshots {
        insta::assert_snapshot!(code, snapshot, "");
    }
}

#[test]
fn a_warning_fails_the_check_only_on_request_and_unless_allowed() {
    let text = "variant \"Case\"\nextends chess\npiece Camel C\npiece Zebra Z\n";
    let check = |more: &str, flag: &str| {
        let folder = folder_with(&[("case.variant", &format!("{text}{more}"))]);
        let run = wazir_in(folder.path(), &["check", flag, "case.variant"], "");
        (run.status, run.stderr.matches("warning[").count())
    };
    assert_eq!(check("", "--"), (0, 2));
    assert_eq!(check("", "--deny-warnings"), (1, 2));
    assert_eq!(check("allow never-appears for Camel", "--deny-warnings"), (1, 1));
    assert_eq!(check("allow never-appears", "--deny-warnings"), (0, 0));
}

#[test]
fn shipped_games_have_no_warnings() {
    // Their tests are run elsewhere.
    let rules = |text: &str| text.split("\ntest ").next().unwrap().to_owned();
    let files: Vec<_> = shipped_files().iter().map(|(name, text)| (format!("{name}.variant"), rules(text))).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    wazir_in(folder_with(&files).path(), &["check", "--deny-warnings", "."], "").ok();
}

#[test]
fn the_stages_of_the_compiler_can_be_printed() {
    insta::assert_snapshot!("tree", wazir(&["dump", "tree", "tests/data/sampler.variant"]).ok(), "");
    insta::assert_snapshot!("ir", wazir(&["dump", "ir", "tests/data/sampler.variant", "--with", "wide"]).ok(), "");
    for game in ["leapers", "ultimajor"] {
        insta::assert_snapshot!(format!("ir-{game}"), wazir(&["dump", "ir", game]).ok(), "");
    }
}
