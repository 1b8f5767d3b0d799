//! Piece values, from how material imbalances went with results.
//!
//! White's score is fitted by logistic regression on each kind's surplus. The imbalances of one game share
//! its result, so errors are estimated with whole games as the independent units (a sandwich estimate).

use super::Summary;
use super::statistics::{Estimate, Factored, Z, dot};
use super::summary::Sample;
use crate::ir::{Definition, PieceId};

/// A kind is only valued if it was out of balance in at least this many games.
const FEWEST_GAMES: usize = 20;
/// A faint pull of every weight towards zero, so that a piece whose owner always won still gets a finite one.
const RIDGE: f64 = 0.1;
/// A game's nth imbalance counts n times, up to this. On a full board a lost Pawn also opens lines, which hides its worth.
const MOST_EMPHASIS: usize = 10;
const MAX_STEPS: u32 = 100;

#[derive(Clone, Debug)]
pub(crate) struct Values {
    /// How many games they come from.
    pub games: u64,
    /// The piece that counts as 1, or as -1 if it is a burden.
    pub unit: PieceId,
    /// Indexed by kind. `None` for one that was seldom out of balance.
    pub pieces: Vec<Option<Estimate>>,
}

impl Values {
    /// `None` if the games do not show that any piece is worth anything.
    pub fn of(game: &Definition, rounds: &[Summary]) -> Option<Values> {
        let games: Vec<&Sample> = rounds.iter().flat_map(|round| &round.samples).collect();
        let fit = Fit::of(&games, game.pieces.len());
        let is_known = |kind: &PieceId| {
            let unbalanced = |sample: &&&Sample| sample.imbalances.iter().any(|imbalance| imbalance[kind.index()] != 0);
            games.iter().filter(unbalanced).count() >= FEWEST_GAMES
        };
        let known: Vec<PieceId> = game.piece_ids().filter(is_known).collect();
        let commonness = |kind: &PieceId| {
            rounds.iter().flat_map(|round| round.pieces[kind.index()].0).map(|tally| tally.appeared).sum::<u64>()
        };
        let unit = known.iter().copied().filter(|unit| fit.is_clear(unit.index())).max_by_key(commonness)?;
        let value = |kind: PieceId| known.contains(&kind).then(|| fit.ratio(kind.index(), unit.index()));
        Some(Values { games: games.len() as u64, unit, pieces: game.piece_ids().map(value).collect() })
    }
}

struct Fit {
    /// One for each kind, and a last for being White.
    weights: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

impl Fit {
    /// Newton's method.
    fn of(games: &[&Sample], kinds: usize) -> Fit {
        let mut weights = vec![0.0; kinds + 1];
        for _ in 0..MAX_STEPS {
            let mut slope: Vec<f64> = weights.iter().map(|weight| -RIDGE * weight).collect();
            games.iter().for_each(|game| add(&mut slope, 1.0, &pull(game, &weights)));
            let step = curvature(games, &weights).solve(slope);
            let length = dot(&step, &step).sqrt();
            add(&mut weights, 1.0 / length.max(1.0), &step);
            if length < 1e-9 {
                break;
            }
        }
        let curvature = curvature(games, &weights);
        let mut covariance = vec![vec![0.0; weights.len()]; weights.len()];
        for game in games {
            add_square(&mut covariance, 1.0, &curvature.solve(pull(game, &weights)));
        }
        Fit { weights, covariance }
    }

    /// Whether a weight is surely not zero.
    fn is_clear(&self, kind: usize) -> bool {
        self.weights[kind].powi(2) > Z * Z * self.covariance[kind][kind]
    }

    /// One weight over the size of a [clear](Self::is_clear) one, with Fieller's interval.
    fn ratio(&self, kind: usize, unit: usize) -> Estimate {
        let (top, bottom) = (self.weights[kind], self.weights[unit].abs());
        let a = bottom * bottom - Z * Z * self.covariance[unit][unit];
        let b = top * bottom - Z * Z * self.covariance[kind][unit] * self.weights[unit].signum();
        let c = top * top - Z * Z * self.covariance[kind][kind];
        let (value, reach) = (top / bottom, (b * b - a * c).max(0.0).sqrt());
        if kind == unit {
            return Estimate { low: value, value, high: value };
        }
        Estimate { low: (b - reach) / a, value, high: (b + reach) / a }
    }
}

struct Prediction {
    inputs: Vec<f64>,
    /// White's score, by the weights.
    expected: f64,
    emphasis: f64,
}

/// One for each of a game's imbalances.
fn predictions<'a>(game: &'a Sample, weights: &'a [f64]) -> impl Iterator<Item = Prediction> + 'a {
    game.imbalances.iter().zip(1..).map(|(imbalance, number)| {
        let inputs: Vec<f64> = imbalance.iter().map(|&surplus| f64::from(surplus)).chain([1.0]).collect();
        let expected = 1.0 / (1.0 + (-dot(&inputs, weights)).exp());
        Prediction { inputs, expected, emphasis: MOST_EMPHASIS.min(number) as f64 }
    })
}

/// Which way one game would have the weights go.
fn pull(game: &Sample, weights: &[f64]) -> Vec<f64> {
    let mut pull = vec![0.0; weights.len()];
    for Prediction { inputs, expected, emphasis } in predictions(game, weights) {
        add(&mut pull, emphasis * (game.score() - expected), &inputs);
    }
    pull
}

fn curvature(games: &[&Sample], weights: &[f64]) -> Factored {
    let mut matrix = vec![vec![0.0; weights.len()]; weights.len()];
    matrix.iter_mut().enumerate().for_each(|(at, row)| row[at] = RIDGE);
    for Prediction { inputs, expected, emphasis } in games.iter().flat_map(|game| predictions(game, weights)) {
        add_square(&mut matrix, emphasis * expected * (1.0 - expected), &inputs);
    }
    Factored::new(matrix)
}

fn add(sum: &mut [f64], times: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, part)| *sum += times * part);
}

fn add_square(matrix: &mut [Vec<f64>], times: f64, vector: &[f64]) {
    for (row, &part) in matrix.iter_mut().zip(vector).filter(|&(_, &part)| part != 0.0) {
        add(row, times * part, vector);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::playtest::summary::Points;

    /// A game whose result is drawn by lot, with a second kind worth three of the first.
    fn invented_game(random: &mut fastrand::Rng) -> Sample {
        let imbalance = [random.i16(-3..=3), random.i16(-1..=1)];
        let expected = 1.0 / (1.0 + f64::exp(-0.4 * f64::from(imbalance[0] + 3 * imbalance[1])));
        let points = if random.f64() < expected { Points::Won } else { Points::Lost };
        // Repeats add no knowledge, and must not narrow the interval.
        let imbalances = vec![imbalance.into(); random.usize(1..8)];
        Sample { points, imbalances }
    }

    #[test]
    fn intervals_hold_the_true_value_about_nineteen_times_in_twenty() {
        let mut random = fastrand::Rng::with_seed(1);
        let covers = |_: &u32| {
            let games: Vec<_> = (0..400).map(|_| invented_game(&mut random)).collect();
            let fit = Fit::of(&games.iter().collect::<Vec<_>>(), 2);
            fit.is_clear(0) && fit.ratio(1, 0).allows(3.0)
        };
        let covered = (0..200).filter(covers).count();
        assert!((180..199).contains(&covered), "{covered} of 200");
    }
}
