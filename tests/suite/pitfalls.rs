//! Positions that are easy to get wrong. `tests/data/pitfalls.jsonl` restates faults that users have reported in other
//! chess programs, and `combinations.jsonl` has rules that bear on each other.

use serde_json::{Value, json};

use crate::program::{folder_with, wazir_in};

fn words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    words.sort_unstable();
    words
}

fn check(case: &Value) {
    let field = |name: &str| case[name].as_str();
    let about = field("about").expect("a case says what it is about");
    let folder = folder_with(&[("case.variant", field("define").unwrap_or_default())]);
    let run = |command: &str, extra: &[&str]| {
        let mut args = [&[command, field("game").unwrap_or("case.variant")], extra].concat();
        args.extend(field("fen").into_iter().flat_map(|fen| ["--fen", fen]));
        args.extend(field("play").into_iter().flat_map(|moves| ["--moves", moves]));
        wazir_in(folder.path(), &args, "")
    };
    let json = |text: &str| serde_json::from_str::<Value>(text).expect("the output is JSON");

    for (name, expected) in case.as_object().expect("a case is an object") {
        let listed = words(expected.as_str().unwrap_or_default());
        match name.as_str() {
            "about" | "game" | "define" | "fen" | "play" => {}
            "moves" => assert_eq!(words(&run("moves", &[]).ok()), listed, "{about}"),
            "legal" | "illegal" => {
                let moves = run("moves", &[]).ok();
                assert!(listed.iter().all(|text| words(&moves).contains(text) == (name == "legal")), "{about}");
            }
            "perft" => assert_eq!(&json!([words(&run("moves", &[]).ok()).len()]), expected, "{about}"),
            "result" => assert_eq!(&json(&run("show", &["--json"]).ok())["result"], expected, "{about}"),
            "after" => {
                let shown = json(&run("show", &["--json"]).ok());
                let fens = shown["fen"].as_str().zip(expected.as_str());
                assert!(fens.is_some_and(|(fen, start)| fen.starts_with(start)), "{about}: {shown}");
            }
            "refused" => assert_eq!(run("moves", &[]).status, 1, "{about}"),
            "error_line" => {
                let found = json(&run("check", &["--json"]).stdout);
                let errors = found.as_array().expect("a list").iter().filter(|found| found["severity"] == "error");
                assert_eq!(errors.map(|error| &error["line"]).collect::<Vec<_>>(), [expected], "{about}");
            }
            unknown => panic!("{about}: no such field as `{unknown}`"),
        }
    }
}

fn check_all(lines: &str) {
    assert!(!lines.is_empty());
    lines.lines().for_each(|case| check(&serde_json::from_str(case).expect("each line is JSON")));
}

#[test]
fn the_faults_of_other_programs_are_avoided() {
    check_all(include_str!("../data/pitfalls.jsonl"));
}

#[test]
fn rules_that_seldom_meet_work_together() {
    check_all(include_str!("../data/combinations.jsonl"));
}
