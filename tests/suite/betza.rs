//! Betza patterns against other programs' move lists, and `wazir betza`.

use wazir::Variant;

use crate::program::wazir;

#[test]
fn patterns_give_the_moves_that_other_programs_give() {
    let cases: Vec<&str> = include_str!("../data/betza.txt").lines().filter(|line| !line.starts_with('#')).collect();
    assert!(cases.len() > 200);
    for case in cases {
        let [pattern, board, history, expected] = case.split(" | ").collect::<Vec<_>>()[..] else { panic!("{case}") };
        // A piece has moved unless it stands where its kind starts.
        let setup = if history == "unmoved" { board.to_string() } else { board.replace('X', "S") };
        let text =
            format!("variant \"Probe\"\nsetup \"{setup} w\"\npiece Probe X {{ move {pattern} }}\npiece Stone S {{ }}");
        let variant = Variant::from_text(&text, &[]).unwrap_or_else(|error| panic!("{pattern}: {error}"));
        let moves = variant.position(&format!("{board} w")).unwrap().legal_moves();
        let without_start =
            |text: String| text[1..].trim_start_matches(|digit: char| digit.is_ascii_digit()).to_string();
        let mut found: Vec<String> = moves.iter().map(|played| without_start(played.to_string())).collect();
        let mut expected: Vec<&str> = expected.split(' ').collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "{pattern}");
    }
}

#[test]
fn bare_patterns_are_drawn_and_described() {
    let patterns = ["fmWfceFifmnD", "FyafsF", "nN", "mRcpR", "gQ", "zB", "qN", "oN", "hrN", "mQcaibQ", "(cafmaf)cafmQ"];
    let shown = patterns.map(|pattern| format!("$ wazir betza {pattern}\n{}", wazir(&["betza", pattern]).ok()));
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_pattern_with_very_many_routes_gets_one_diagram() {
    let shown = wazir(&["betza", "aaaaaaaaK"]).ok();
    assert_eq!(shown.matches("On an empty board").count(), 1);
    // Nine steps reach all of a 19 × 19 board but the start; the key has one more.
    assert_eq!(shown.matches('●').count(), 19 * 19, "{shown}");
}

#[test]
fn faults_in_patterns_are_pointed_at() {
    let patterns =
        ["fmW fc", "[F?R", "fwN", "KisO2", "fI", "xN", "@", "abK", "KK", "asR2", "fhW", "(ca)K", "N\u{1b}[2J]"];
    insta::assert_snapshot!(patterns.map(|pattern| wazir(&["betza", pattern]).refused()).join("\n"));
}

#[test]
fn a_pass_beside_other_terms_is_left_out_with_a_warning() {
    let run = wazir(&["betza", "KabK"]);
    assert!(run.stderr.contains("`abK` is left out") && run.stderr.contains("move stay"), "{}", run.stderr);
    assert_eq!(run.ok(), wazir(&["betza", "K"]).ok());
}
