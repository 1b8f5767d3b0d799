//! PGN. Besides the standard tags, a saved game has `Variant`, and where they apply `VariantFile`,
//! `VariantOptions` and `Seed`.

mod read;
mod record;
mod write;

pub(crate) use read::{Records, decode, pasted_move};
pub(crate) use record::{Record, names_game};
pub(crate) use write::numbered_moves;

use super::MoveError;

/// The game that the PGN standard assumes where no tag names one, and other programs' words for it.
const DEFAULT_GAME: &str = "chess";
const DEFAULT_GAME_ALIASES: [&str; 3] = ["standard", "normal", "fromposition"];

/// The tags that say which game was played and from where. They are written from the game itself.
const OWN_TAGS: [&str; 8] =
    ["Result", "Variant", "VariantFile", "VariantOptions", "Seed", "SetUp", "FEN", "Termination"];

/// Why a PGN text cannot be read, or its game not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub(crate) struct PgnError {
    pub line: usize,
    pub message: String,
    pub cause: Option<MoveError>,
}

impl PgnError {
    fn new(line: usize, message: impl Into<String>) -> PgnError {
        PgnError { line, message: message.into(), cause: None }
    }
}
