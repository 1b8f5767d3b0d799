//! How much of the time on the clock to spend on one move.

use std::time::Duration;

/// What is kept back for the time that a move takes to reach the other program.
const LAG: Duration = Duration::from_millis(30);
/// How many more moves a game is taken to last, if the clock must do for all of it.
const MOVES_TO_COME: u32 = 30;
/// Longer times are cut to this, which keeps all arithmetic on them from overflowing.
const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Allowance {
    /// No new depth is begun after this.
    pub enough: Duration,
    /// The search is cut off after this.
    pub most: Duration,
}

impl Allowance {
    /// All of a fixed time for the move.
    pub fn fixed(time: Duration) -> Allowance {
        let most = time - (time / 50).min(LAG);
        Allowance { enough: most, most }
    }

    /// A share of the time that is `left`, which must last for `moves` if that is known.
    pub fn share(left: Duration, increment: Duration, moves: Option<u32>) -> Allowance {
        let usable = left.min(YEAR).saturating_sub(LAG).max(left.min(YEAR) / 4);
        let target = usable / moves.unwrap_or(MOVES_TO_COME).clamp(1, MOVES_TO_COME) + increment.min(YEAR) * 3 / 4;
        let most = (target * 3).min(usable * 3 / 4);
        Allowance { enough: (target * 3 / 5).min(most), most }
    }
}

/// A time in seconds as a GUI sends it, which is negative once a flag has fallen.
pub(super) fn seconds(count: f64) -> Duration {
    Duration::try_from_secs_f64(count.max(0.0)).map_or(YEAR, |time| time.min(YEAR))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_gets_all_the_time_that_is_left() {
        for left in [0.001, 0.03, 1.0, 300.0, f64::INFINITY].map(seconds) {
            for (increment, moves) in [(0.0, None), (60.0, None), (0.0, Some(0)), (f64::MAX, Some(1))] {
                let Allowance { enough, most } = Allowance::share(left, seconds(increment), moves);
                assert!(enough <= most && most < left, "{left:?} {increment} {moves:?}");
            }
        }
    }
}
