//! The games that are built into the program.

/// Names and texts, from `build.rs`.
static GAMES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

/// In alphabetical order.
pub(crate) fn names() -> impl Iterator<Item = &'static str> + Clone {
    GAMES.iter().map(|(name, _)| *name)
}

pub(crate) fn text(name: &str) -> Option<&'static str> {
    GAMES.iter().find(|(shipped, _)| *shipped == name).map(|(_, text)| *text)
}
