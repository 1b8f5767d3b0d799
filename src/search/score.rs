//! Values inside the search, and scores as players are told them.

use std::fmt;

use crate::interp::Move;

/// Hundredths of a pawn for the side to move; or [`WIN`], less the moves that it takes from the root.
pub(super) type Value = i32;

/// The longest line that is searched.
pub(super) const MAX_PLY: usize = 160;
pub(super) const WIN: Value = 100_000_000;
pub(super) const INFINITE: Value = WIN + 1;
/// Any value this far from zero is a forced result.
pub(super) const DECISIVE: Value = WIN - 10_000;

#[inline]
pub(super) fn win_at(ply: usize) -> Value {
    WIN - ply as Value
}

#[inline]
pub(super) fn is_decisive(value: Value) -> bool {
    value.abs() >= DECISIVE
}

/// How many moves from the root a decisive value's game ends.
pub(super) fn plies_to_end(value: Value) -> Option<u32> {
    is_decisive(value).then(|| WIN.abs_diff(value.abs()))
}

/// How a position stands for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// In hundredths of a pawn.
    Estimate(i32),
    /// Within this many turns of its own.
    WinIn(u32),
    LossIn(u32),
}

impl Score {
    /// The score of a `line` that is worth `value`.
    pub(super) fn of(value: Value, line: &[Move]) -> Score {
        let Some(plies) = plies_to_end(value) else { return Score::Estimate(value) };
        let second_moves = line.windows(2).filter(|pair| pair[0].side() == pair[1].side()).count() as u32;
        let turns = plies.saturating_sub(second_moves).div_ceil(2).max(1);
        if value > 0 { Score::WinIn(turns) } else { Score::LossIn(turns) }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Estimate(hundredths) => format!("{:+.2}", f64::from(hundredths) / 100.0),
            Score::WinIn(turns) => format!("wins in {turns}"),
            Score::LossIn(turns) => format!("loses in {turns}"),
        })
    }
}
