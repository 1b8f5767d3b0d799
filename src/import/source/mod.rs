//! What an `.ini` file means to Fairy-Stockfish. Nothing here knows the `.variant` language but its Betza.

mod builtins;
pub(super) mod gait;
pub(super) mod ini;
pub(super) mod keys;
pub(super) mod piece_type;
pub(super) mod region;
pub(super) mod settings;
pub(super) mod start;
mod values;

pub(super) use builtins::Builtins;
