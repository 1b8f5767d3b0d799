//! What `extends`, `change`, `replace`, `remove` and options do to a game, as the manual states it.

use wazir::{Game, Variant};

fn chess_with(statements: &str, options: &[&str]) -> Variant {
    Variant::from_text(&format!("variant \"Case\"\nextends chess\n{statements}"), options).unwrap()
}

fn moves_from(variant: &Variant, fen: &str, square: &str) -> String {
    let moves = variant.position(fen).unwrap().legal_moves();
    let mut moves: Vec<_> =
        moves.iter().filter_map(|it| Some(it.to_string().strip_prefix(square)?.to_owned())).collect();
    moves.sort();
    moves.join(" ")
}

const PROMOTING: &str = "7k/P7/8/8/8/8/8/7K w";
const CORNERED: &str = "7k/8/8/8/8/8/8/N6K w";

#[test]
fn inherited_text_follows_a_replaced_piece() {
    let game = chess_with("replace Knight with Horse H { move nN }\npiece Knight N { move W }", &[]);
    assert!(game.start().to_string().starts_with("rhbqkbhr/"));
    assert_eq!(moves_from(&game, PROMOTING, "a7"), "a8b a8h a8q a8r");
}

#[test]
fn inherited_text_forgets_a_removed_piece() {
    let game = chess_with("remove Rook, Queen", &[]);
    assert!(game.start().to_string().starts_with("1nb1kbn1/"));
    assert_eq!(moves_from(&game, PROMOTING, "a7"), "a8b a8n");
}

#[test]
fn a_piece_s_own_name_means_the_moves_that_it_had() {
    for statement in ["piece Knight N", "change Knight", "replace Knight with Centaur"] {
        let game = chess_with(&format!("{statement} {{ move as Knight, Wazir }}"), &[]);
        assert_eq!(moves_from(&game, CORNERED, "a1"), "a2 b1 b3 c2", "{statement}");
    }
}

#[test]
fn options_apply_as_declared_whatever_the_order_of_choosing() {
    let options =
        "option first { replace Knight with Step { move W } }\noption second { change Knight { also move F } }";
    assert_eq!(moves_from(&chess_with(options, &["second", "first"]), CORNERED, "a1"), "a2 b1 b2");
}

#[test]
fn a_changed_piece_is_no_longer_too_little_to_mate_with() {
    let is_drawn = |statements| Game::new(chess_with(statements, &[]).position(CORNERED).unwrap()).outcome().is_some();
    assert!(is_drawn("change Knight { value 250 }"));
    assert!(!is_drawn("change Knight { also move Q }"));
    assert!(!is_drawn("replace Knight with Amazon"));
}

#[test]
fn betza_comes_before_a_piece_of_the_same_name_in_a_shift() {
    let game = chess_with("replace Knight with W { move K if to in from + W }", &[]);
    assert_eq!(moves_from(&game, CORNERED, "a1"), "a2 b1");
}

#[test]
fn two_options_may_remove_the_same_thing() {
    let options = "option a { remove Queen, material }\noption b { remove Queen, material }";
    assert!(chess_with(options, &["a", "b"]).start().to_string().starts_with("rnb1kbnr/"));
}

#[test]
fn a_replaced_block_keeps_its_place_among_the_endings() {
    let reason = |statement: &str| {
        let mated = chess_with(statement, &[]).position("R5k1/5ppp/8/8/8/8/8/7K b - - 60 90").unwrap();
        Game::new(mated).outcome().unwrap().reason().to_owned()
    };
    assert_eq!(reason("rules stalemate { draw by \"calm\" if quiet >= 60 }"), "checkmate");
    assert_eq!(reason("rules { draw by \"calm\" if quiet >= 60 }"), "calm");
}

#[test]
fn a_changed_piece_never_makes_a_dead_draw_likelier() {
    let text =
        "rules material { draw by lack of material if no Knight }\noption more { change Knight { also move F } }";
    assert!(Game::new(chess_with(text, &["more"]).position(CORNERED).unwrap()).outcome().is_none());
}
