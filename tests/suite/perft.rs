//! Holds every shipped game to the move counts of `tests/data/perft.txt`.

use wazir::Variant;

struct Case {
    game: &'static str,
    options: Vec<&'static str>,
    fen: &'static str,
    /// Each known count, with its depth.
    counts: Vec<(u8, u64)>,
}

fn cases() -> impl Iterator<Item = Case> {
    let lines = include_str!("../data/perft.txt").lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let [game, fen, counts] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("three fields: {line}") };
        let mut words = game.split([' ', ',']);
        let known = (1..).zip(counts.split(' ')).filter(|&(_, count)| count != "-");
        let counts = known.map(|(depth, count)| (depth, count.parse().expect("a count"))).collect();
        Case { game: words.next().expect("a game"), options: words.collect(), fen, counts }
    })
}

/// Checks each case at the greatest depth whose count is within the budget, and returns those depths.
fn check(cases: impl Iterator<Item = Case>, budget: u64) -> Vec<u8> {
    let cases: Vec<Case> = cases.collect();
    let mut depths = Vec::new();
    for group in cases.chunk_by(|a, b| (a.game, &a.options) == (b.game, &b.options)) {
        let variant = Variant::shipped(group[0].game, &group[0].options).expect("the game loads");
        for Case { game, options, fen, counts } in group {
            let position = if *fen == "start" { variant.start() } else { variant.position(fen).expect(fen) };
            let &(depth, count) = counts.iter().rfind(|&&(_, count)| count <= budget).expect("a small count");
            assert_eq!(position.perft(depth), count, "{game} {options:?}, {fen}, depth {depth}");
            depths.push(depth);
        }
    }
    depths
}

#[test]
fn every_shipped_game_has_counts() {
    let counted: Vec<&str> = cases().map(|case| case.game).collect();
    let missing: Vec<&str> = Variant::shipped_names().filter(|name| !counted.contains(name)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn small_counts() {
    assert!(!check(cases(), 20_000).is_empty());
}

#[test]
fn the_six_standard_chess_positions_to_depth_four() {
    let depths = check(cases().filter(|case| case.game == "chess"), 4_100_000);
    assert_eq!(depths, [4, 4, 5, 4, 4, 4]);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn all_counts() {
    assert!(!check(cases(), u64::MAX).is_empty());
}
