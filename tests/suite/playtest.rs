//! `wazir playtest`: repeatable games, shards that merge, and what is refused.

use std::path::Path;

use serde_json::Value;

use crate::program::{Run, folder_with, wazir, wazir_in};

const QUICK: &str = "leapers --games 4 --nodes 30 --max-plies 30";

/// Only Kings move, by one step up the board, and the first to the top wins. So every figure is known.
const RACE: &str = r#"variant "Race"
setup "1k/2/2/2/K1"
piece King K { move fW }
rules { win by "arriving" if friend King in last rank }
option handicap { change King { move fW if Black or turn number > 1; move stay if White and turn number = 1 } }
option tie { rules { draw by "truce" if turn number = 3 } }
"#;

fn playtest(folder: &Path, line: &str) -> Run {
    wazir_in(folder, &["playtest"].into_iter().chain(line.split(' ')).collect::<Vec<_>>(), "")
}

#[test]
fn a_forced_game_has_the_figures_that_follow_from_its_rules() {
    let folder = folder_with(&[("race.variant", RACE)]);
    let report = playtest(folder.path(), "race.variant --games 10 --json").ok();
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!([&report["games"], &report["white_wins"], &report["plies"]["median"]], [10, 10, 7]);
    assert_eq!([&report["score"]["estimate"], &report["branching"], &report["pieces"][0]["survival"]], [1.0; 3]);
    assert_eq!(report["endings"][0]["reason"], "arriving");

    let runs = ["--games 10 --values", "--games 10 --max-plies 4", "--games 30 --compare", "--games 1 --json"];
    insta::assert_snapshot!(
        runs.map(|flags| playtest(folder.path(), &format!("race.variant {flags}")).ok()).join("\n")
    );
}

#[test]
fn two_shards_merge_to_exactly_the_unsharded_report() {
    let folder = folder_with(&[]);
    let run = |line: String| playtest(folder.path(), &line).ok();
    let games = [
        QUICK,
        "leapers --games 3 --nodes 30 --max-plies 12 --compare lion,frogs+champions",
        "chess960 --games 3 --nodes 1 --max-plies 20 --seed 7",
        "marseillais --games 3 --nodes 1 --max-plies 20 --moves e4",
    ];
    for game in games {
        run(format!("{game} --shard 1/2 --pgn a.pgn"));
        run(format!("{game} --shard 2/2 --pgn b.pgn"));
        assert_eq!(run("--from b.pgn a.pgn --values --json".into()), run(format!("{game} --values --json")));
        assert_eq!(run(format!("{game} --from a.pgn b.pgn")), run(game.into()));
    }
}

#[test]
fn a_game_depends_on_its_seed_and_number_alone() {
    let folder = folder_with(&[]);
    let moves = |flags: &str| {
        playtest(folder.path(), &format!("leapers --nodes 30 --max-plies 30 --pgn games.pgn {flags}")).ok();
        let pgn = std::fs::read_to_string(folder.path().join("games.pgn")).unwrap();
        pgn.split("\n\n").filter(|part| part.starts_with("1.")).map(str::to_owned).collect::<Vec<_>>()
    };
    let four = moves("--games 4");
    assert!((1..4).all(|later| !four[..later].contains(&four[later])));
    assert_eq!(moves("--games 5 --shard 3/3"), four[2..3]);
    assert_ne!(moves("--games 1 --seed 2"), four[..1]);
}

/// The figures for the first two are those that the first release gave.
#[test]
fn stored_play_tests_are_reported_on() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/pgn_samples");
    let figures = |name: &str| {
        let report = playtest(&folder, &format!("--from playtest-{name}.pgn --json")).ok();
        let report: Value = serde_json::from_str(&report).unwrap();
        ["/white_wins", "/black_wins", "/plies/longest"].map(|field| report.pointer(field).unwrap().as_u64().unwrap())
    };
    assert_eq!(figures("first-shipped"), [1, 1, 53]);
    assert_eq!(figures("first-own"), [1, 1, 118]);
    assert_eq!(figures("second")[..2], [0, 1]);
}

#[test]
fn shards_that_do_not_belong_together_are_refused() {
    let folder = folder_with(&[("race.variant", RACE), ("other.pgn", "1. e4 e5 *\n"), ("empty.pgn", "")]);
    let run = |line: &str| playtest(folder.path(), line);
    for flags in
        ["1/2 --pgn a.pgn", "2/2 --pgn seed.pgn --seed 2", "2/2 --pgn tie.pgn --with tie", "1/3 --pgn third.pgn"]
    {
        run(&format!("race.variant --games 4 --shard {flags}")).ok();
    }
    let whole = std::fs::read_to_string(folder.path().join("a.pgn")).unwrap();
    std::fs::write(folder.path().join("cut.pgn"), &whole[..whole.rfind("3.").unwrap()]).unwrap();

    let half = run("--from a.pgn");
    assert!(half.stdout.contains("2 of 4 games") && half.stderr.contains("2 of the play-test's 4"), "{half:?}");
    let files =
        ["a.pgn a.pgn", "a.pgn third.pgn", "a.pgn seed.pgn", "a.pgn tie.pgn", "cut.pgn", "other.pgn", "empty.pgn"];
    let mut refusals: String = files.iter().map(|files| run(&format!("--from {files}")).refused()).collect();
    refusals += &run("--games 5 --from a.pgn").refused();
    refusals += &run("chess --from a.pgn").refused();
    std::fs::write(folder.path().join("race.variant"), RACE.replace("fW }", "fW fF }")).unwrap();
    refusals += &run("--from a.pgn").refused();
    insta::assert_snapshot!(refusals);
}

#[test]
fn a_hopeless_request_is_refused_before_any_play() {
    for flags in
        ["--games 0", "--shard 0/2", "--shard 3/2", "--shard 2", "--games 2 --shard 3/3", "--compare lion,lion"]
    {
        assert_eq!(playtest(Path::new("."), &format!("leapers {flags}")).status, 2, "{flags}");
    }
    assert!(wazir(&["playtest", "chess", "--compare"]).refused().contains("no further options"));
    assert!(wazir(&["playtest", "chess", "--pgn", "no/such/folder.pgn"]).refused().contains("cannot write"));
    assert!(wazir(&["playtest", "chess", "--moves", "f3 e5 g4 Qh4"]).refused().contains("over before it starts"));
}

#[test]
fn chess_pieces_come_out_in_the_usual_order() {
    let report = playtest(Path::new("."), "chess --games 200 --nodes 200 --max-plies 200 --values --json").ok();
    let report: Value = serde_json::from_str(&report).unwrap();
    let value = |symbol: &str| {
        let piece = report["pieces"].as_array().unwrap().iter().find(|piece| piece["symbol"] == symbol);
        piece.unwrap()["value"]["estimate"].as_f64().unwrap()
    };
    for minor in ["N", "B"] {
        assert!(["P", minor, "R", "Q"].map(value).is_sorted(), "{report}");
    }
}

/// White's first move decides, and only a search of some depth sees which one wins.
const TRAP: &str = r#"variant "Trap"
setup "2k/3/3/3/3/3/AB1"
piece King K { move fW }
piece Runner A { move fW }
piece Walker B { move fW }
rules {
  forbid if White and from in rank 1 and turn number > 1
  win if friend Runner in last rank
  lose if friend Walker in last rank
}
"#;

#[test]
fn a_score_that_has_not_settled_is_said_to_be_so() {
    let folder = folder_with(&[("trap.variant", TRAP)]);
    let report = |flags: &str| -> Value {
        serde_json::from_str(&playtest(folder.path(), &format!("trap.variant --json {flags}")).ok()).unwrap()
    };
    assert_eq!(report("--games 60 --nodes 2000")["doubts"], serde_json::json!([]));
    assert_eq!(
        report("--games 6 --nodes 2000 --max-plies 3")["doubts"],
        serde_json::json!(["few_games", "many_stopped"])
    );
    assert!(report("--games 60 --nodes 1")["doubts"].to_string().contains("shallow_search"));
}

#[test]
fn each_army_is_reported_by_itself() {
    let folder = folder_with(&[("trap.variant", TRAP)]);
    let report: Value = serde_json::from_str(&playtest(folder.path(), "trap.variant --games 2 --json").ok()).unwrap();
    let moves = |side: &str| {
        report["armies"][side]
            .as_array()
            .unwrap()
            .iter()
            .map(|piece| format!("{} {}", piece["symbol"], piece["moves"]))
            .collect::<Vec<_>>()
    };
    assert_eq!([moves("white"), moves("black")].concat().join(", ").replace('"', ""), "A 1.0, B 0.0, K 1.0");
    assert!(playtest(folder.path(), "trap.variant --games 2").ok().contains("Black's piece"));
}
