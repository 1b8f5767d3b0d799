//! `list`, `check`, `show`, `moves` and `perft`, as scripts use them.

use crate::program::{folder_with, wazir, wazir_in};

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
