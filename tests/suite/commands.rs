//! `list`, `check`, `show`, `moves` and `perft`, as scripts use them.

use std::io::{BufRead, BufReader};

use crate::program::{command, folder_with, wazir, wazir_in};

#[test]
fn perft_ends_with_the_count_alone() {
    assert_eq!(wazir(&["perft", "chess", "3"]).ok(), "8902\n");
    assert_eq!(wazir(&["perft", "chess", "0"]).ok(), "1\n");
}

#[test]
fn a_fault_in_a_file_is_placed_in_json() {
    let folder = folder_with(&[("odd.variant", "variant \"Odd\"\nextends chess\npiece Odd O {\n  mvoe N\n}\n")]);
    let run = wazir_in(folder.path(), &["check", "odd.variant", "--json"], "");
    let faults: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (&faults[0]["file"], &faults[0]["line"], &faults[0]["column"]),
        (&"odd.variant".into(), &4.into(), &3.into())
    );
    assert_eq!(run.refused(), "");
}

/// The counts are the Chess Programming Wiki's.
#[test]
fn perft_divides_in_a_fixed_order_on_any_number_of_threads() {
    let divided = |threads| wazir(&["perft", "chess", "5", "--divide", "--threads", threads]).ok();
    let alone = divided("1");
    assert!(alone.starts_with("a2a3: 181046\na2a4: 217832\n") && alone.ends_with("\n4865609\n"), "{alone}");
    assert_eq!(divided("3"), alone);
}

#[test]
fn moves_are_listed_in_either_notation() {
    let lists = [&["moves", "leapers"][..], &["moves", "ultimajor", "--san", "--moves", "a2a3 h7h6"]];
    insta::assert_snapshot!(
        lists.map(|args| format!("{}\n{}\n", args.join(" "), wazir(args).ok().replace('\n', " ").trim_end())).concat()
    );
}

#[test]
fn show_gives_json_for_scripts() {
    let mate = r#"{"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","check":true,"result":"0-1","reason":"checkmate"}"#;
    assert_eq!(wazir(&["show", "chess", "--json", "--moves", "f3 e7e5 g4 Qh4"]).ok().trim_end(), mate);
    assert!(wazir(&["show", "chess", "--json"]).ok().ends_with("\"check\":false,\"result\":\"*\",\"reason\":null}\n"));
}

#[test]
fn only_soft_endings_are_played_through() {
    let thrice = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";
    assert!(wazir(&["show", "chess", "--json", "--moves", thrice]).ok().contains("1/2-1/2"));
    assert_eq!(wazir(&["perft", "chess", "2", "--moves", thrice]).ok(), "400\n");
    assert!(wazir(&["show", "chess", "--json", "--moves", &format!("{thrice} e4")]).ok().contains("\"*\""));
    let on_the_hill = ["moves", "kingofthehill", "--fen", "7k/8/8/8/4K3/8/8/8 b"];
    assert_eq!(wazir(&on_the_hill).ok(), "");
    assert!(wazir(&[&on_the_hill[..], &["--moves", "h8h7"]].concat()).refused().contains("the game is over"));
}

#[test]
fn a_seed_picks_one_set_up() {
    let shown = |seed| wazir(&["show", "chess960", "--json", "--seed", seed]).ok();
    assert_eq!(shown("7"), shown("7"));
    assert_ne!(shown("7"), shown("8"));
}

#[test]
fn list_has_every_shipped_game() {
    let listed = wazir(&["list"]).ok();
    assert!(listed.lines().map(|line| line.split(' ').next().unwrap()).eq(wazir::Variant::shipped_names()));
}

#[test]
fn faults_in_arguments_name_their_cause() {
    let folder =
        folder_with(&[("variants.ini", "[mine:chess]\n"), ("mine.variant", "variant \"Mine\"\nextends chess\n")]);
    let cases = [
        &["show", "chesss"][..],
        &["show", "mine"],
        &["show", "nowhere/mine.variant"],
        &["show", "."],
        &["play", "variants.ini"],
        &["check", "variants.ini"],
        &["show", "leapers", "--with", "wafles"],
        &["show", "chess", "--fen", "4k3/8/8/8/8/8/8/3ZK3 w"],
        &["show", "chess", "--moves", "e4 e5 \u{1b}[2J"],
    ];
    let answer = |args: &[&str]| format!("$ {args:?}\n{}\n", wazir_in(folder.path(), args, "").refused());
    insta::assert_snapshot!(cases.map(answer).concat());
}

#[test]
fn a_wrong_command_line_exits_with_2() {
    let cases = [
        &[][..],
        &["dance"],
        &["perft", "chess"],
        &["perft", "chess", "65"],
        &["perft", "chess", "1", "--threads", "0"],
        &["play"],
    ];
    assert_eq!(cases.map(|args| wazir(args).status), [2; 6]);
}

#[test]
fn failed_tests_show_the_board_and_both_answers() {
    let text = r#"variant "Mine"
extends chess
option fast { change King { also move N } }
test "passes" { with fast; expect legal e1f3 }
test "board" { play e4; expect board "8/8/8/8/8/8/8/8" }
test "moves" { position "7k/8/8/8/8/8/8/K6R b"; expect moves h8g8 }
test "count" { expect perft 20, 401 }
test "result" { play f3 e5 g4 Qh4; expect result 1-0 }
test "illegal" { expect illegal e2e5 e2e4 }
test "position" { position "8/8/8/8/8/8/8/7Z w" }
"#;
    let folder = folder_with(&[("mine.variant", text)]);
    let run = wazir_in(folder.path(), &["check", "mine.variant"], "");
    assert_eq!(run.stdout, "mine.variant (Mine): failed, 6 tests failed, 1 test passed, 1 option\n");
    insta::assert_snapshot!(format!("{text}\n{}", run.refused()));
}

#[test]
fn check_tries_each_option_and_the_state_of_a_setup() {
    let folder = folder_with(&[
        ("option.variant", "variant \"A\"\nextends chess\noption odd {\n  change King { move Z? }\n}\n"),
        ("setup.variant", "variant \"B\"\nextends chess\nsetup \"4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w Q\"\n"),
        ("shuffle.variant", "variant \"C\"\nextends chess\nshuffle rank 1 if no King\n"),
    ]);
    let run = wazir_in(folder.path(), &["check", ".", "--json"], "");
    let faults: Vec<serde_json::Value> = serde_json::from_str(&run.stdout).unwrap();
    let errors = faults.iter().filter(|fault| fault["severity"] == "error");
    let places: Vec<String> =
        errors.map(|fault| format!("{} {}", fault["code"].as_str().unwrap(), fault["line"])).collect();
    assert_eq!(places[1..], ["bad-setup 3", "bad-shuffle 3"]);
    assert!(places[0].ends_with(" 4"), "{places:?}");
    assert_eq!(run.status, 1);
}

#[test]
fn watch_checks_again_when_a_base_changes() {
    let base = "variant \"Base\"\nextends chess\n";
    let folder =
        folder_with(&[("base.variant", base), ("mine.variant", "variant \"Mine\"\nextends \"base.variant\"\n")]);
    let mut watcher = command(folder.path(), &["check", "--watch", "mine.variant"]).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first: Vec<String> = lines.by_ref().take(2).collect();
    std::fs::write(folder.path().join("base.variant"), format!("{base}nonsense\n")).unwrap();
    let second = lines.next();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(first[0], "mine.variant (Mine): ok");
    assert_eq!(second.as_deref(), Some("mine.variant: failed, 1 error"));
}

#[test]
fn completions_know_commands_flags_and_games() {
    let script = wazir(&["completions", "bash"]).ok();
    assert!(["perft", "--divide", "ultimajor"].iter().all(|word| script.contains(word)));
    assert!(wazir(&["completions", "fish"]).ok().contains("deny-warnings"));
}

#[test]
fn a_closed_pipe_is_no_fault() {
    for args in [&["list"][..], &["moves", "chess"], &["play", "chess"], &["completions", "zsh"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(".".as_ref(), args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{args:?}");
    }
}
