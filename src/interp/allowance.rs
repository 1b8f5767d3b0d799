//! A bound on work, so that a game too slow to play is refused rather than waited for.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::Bits;
use crate::ir::{Effect, Part, SquaresNode};

/// The steps that finding the moves of a game's starting position may take. A step is roughly one square or one part
/// of a rule looked at. It is counted rather than timed, so that a file loads on every machine or on none.
pub(crate) const MOST_STEPS: u64 = 50_000_000;

const UNLIMITED: u64 = u64::MAX;

/// The steps that are left. Once they run out, work is cut short and its answers are worthless.
pub(super) struct Allowance(AtomicU64);

impl Allowance {
    pub fn unlimited() -> Self {
        Allowance(AtomicU64::new(UNLIMITED))
    }

    pub fn of(steps: u64) -> Self {
        Allowance(AtomicU64::new(steps))
    }

    /// Takes some steps on sets of width `B`. Returns false if there were too few.
    #[inline]
    pub fn spend<B: Bits>(&self, steps: usize) -> bool {
        let left = self.0.load(Relaxed);
        if left != UNLIMITED {
            self.0.store(left.saturating_sub((steps as u64).saturating_mul(1 + B::CAPACITY as u64 / 160)), Relaxed);
        }
        self.0.load(Relaxed) > 0
    }

    pub fn left(&self) -> u64 {
        self.0.load(Relaxed)
    }

    /// Ends the limit, and returns the steps that were left.
    pub fn lift(&self) -> u64 {
        self.0.swap(UNLIMITED, Relaxed)
    }
}

/// Roughly the steps of reading some parts of the rules once.
pub(super) fn effort(parts: &mut dyn Iterator<Item = Part<'_>>) -> usize {
    let of_part = |part: Part<'_>| {
        let inner = effort(&mut part.operands().into_iter());
        match part {
            Part::Effect(Effect::For(leaps, _)) => inner * leaps.vectors.len(),
            Part::Squares(set) if let SquaresNode::Spread(_, leaps) = set.node() => inner + leaps.vectors.len(),
            _ => inner + 1,
        }
    };
    parts.map(of_part).sum()
}
