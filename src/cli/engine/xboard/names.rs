//! What XBoard calls our games.

use super::super::short_name;
use crate::game::{Origin, Variant};

/// Keeps the GUI from taking a game for one of its own that has a similar name.
const PREFIX: &str = "wazir-";

/// Each shipped game that the GUI knows, with its word for it.
fn known_games() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("known_games.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' '))
}

/// The name under which the GUI knows the game's rules, if it does.
pub(super) fn built_in(variant: &Variant) -> Option<&'static str> {
    let Origin::Shipped(name) = variant.origin() else { return None };
    let is_plain = variant.definition().about.chosen.is_empty();
    known_games().find(|(shipped, _)| is_plain && shipped == name).map(|(_, word)| word)
}

pub(super) fn announced(variant: &Variant) -> String {
    built_in(variant).map_or_else(|| format!("{PREFIX}{}", short_name(variant)), str::to_owned)
}

/// Our own name for the game in the `Variant` tag of a game that the GUI saved.
pub(in crate::cli) fn ours(tag: &str) -> &str {
    let known = known_games().find(|(_, word)| word.eq_ignore_ascii_case(tag));
    known.map(|(shipped, _)| shipped).or(tag.strip_prefix(PREFIX)).unwrap_or(tag)
}
