//! What some games of one variant add up to.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::summary::Tally;
use super::{Estimate, Summary};
use crate::board::Side;
use crate::game::Outcome;
use crate::ir::{Definition, PieceId};

#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub games: u64,
    pub white_wins: u64,
    pub black_wins: u64,
    pub draws: u64,
    /// Games that reached the most plies allowed. They score as draws.
    pub stopped: u64,
    /// White's.
    pub score: Estimate,
    /// How many games had each outcome, the commonest first. `None` is for those that were stopped.
    pub endings: Vec<(Option<Outcome>, u64)>,
    /// In plies, the shortest first.
    pub lengths: Vec<u64>,
    /// The mean number of legal moves.
    pub branching: f64,
    /// For each kind that appeared.
    pub pieces: Vec<PieceUse>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceUse {
    pub kind: PieceId,
    /// Its share of all moves.
    pub moves: f64,
    /// How many pieces each one captured, on average.
    pub captures: f64,
    /// The share of them that were never taken off the board.
    pub survival: f64,
}

impl Report {
    /// There must be at least one game.
    pub fn of(game: &Definition, games: &[Summary]) -> Report {
        let endings = endings(games);
        let count = |wanted: Option<Option<Side>>| {
            let matching = endings.iter().filter(|(outcome, _)| outcome.as_ref().map(Outcome::winner) == wanted);
            matching.map(|(_, count)| count).sum()
        };
        let (white_wins, black_wins) = (count(Some(Some(Side::White))), count(Some(Some(Side::Black))));
        let (draws, stopped) = (count(Some(None)), count(None));
        let mut lengths: Vec<u64> = games.iter().map(|summary| summary.plies).collect();
        lengths.sort_unstable();
        let plies = lengths.iter().sum();
        Report {
            games: games.len() as u64,
            score: Estimate::of_score(white_wins, draws + stopped, black_wins),
            branching: ratio(games.iter().map(|summary| summary.choices).sum(), plies),
            pieces: game.piece_ids().filter_map(|kind| piece_use(games, kind, plies)).collect(),
            white_wins,
            black_wins,
            draws,
            stopped,
            endings,
            lengths,
        }
    }

    /// A number of games as a share of all.
    pub fn share(&self, games: u64) -> f64 {
        ratio(games, self.games)
    }

    pub fn mean_length(&self) -> f64 {
        ratio(self.lengths.iter().sum(), self.games)
    }

    /// The length that this share of the games did not exceed: 0 gives the shortest, and 1 the longest.
    pub fn length_at(&self, share: f64) -> u64 {
        self.lengths[((self.games as f64 * share).ceil() as usize).max(1) - 1]
    }

    /// How many games fall in each of at most `bins` equal spans, from the shortest to the longest.
    pub fn length_counts(&self, bins: u64) -> Vec<u64> {
        let (shortest, spread) = (self.length_at(0.0), self.length_at(1.0) - self.length_at(0.0) + 1);
        let width = spread.div_ceil(bins);
        let mut counts = vec![0; spread.div_ceil(width) as usize];
        self.lengths.iter().for_each(|length| counts[((length - shortest) / width) as usize] += 1);
        counts
    }
}

/// The report whose score is nearest to even, and those that the games cannot tell from it.
pub(crate) fn most_balanced(reports: &[&Report]) -> Option<(usize, Vec<usize>)> {
    let tilt = |index: usize| reports[index].score.distance_from(0.5);
    let best = (0..reports.len()).min_by(|&a, &b| tilt(a).value.total_cmp(&tilt(b).value))?;
    Some((best, (0..reports.len()).filter(|&other| other != best && tilt(other).low <= tilt(best).high).collect()))
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn endings(games: &[Summary]) -> Vec<(Option<Outcome>, u64)> {
    let mut endings = IndexMap::new();
    for Summary { outcome, .. } in games {
        let key = outcome.as_ref().map(|outcome| (outcome.winner(), outcome.reason()));
        endings.entry(key).or_insert_with(|| (outcome.clone(), 0)).1 += 1;
    }
    endings.sort_by_cached_key(|&key, (_, count)| (Reverse(*count), key));
    endings.into_values().collect()
}

fn piece_use(games: &[Summary], kind: PieceId, plies: u64) -> Option<PieceUse> {
    let total = |count: fn(&Tally) -> u64| games.iter().map(|summary| count(&summary.pieces[kind.index()])).sum();
    let appeared = total(|tally| tally.appeared);
    (appeared > 0).then(|| PieceUse {
        kind,
        moves: ratio(total(|tally| tally.moves), plies),
        captures: ratio(total(|tally| tally.captures), appeared),
        survival: 1.0 - ratio(total(|tally| tally.removed), appeared),
    })
}
