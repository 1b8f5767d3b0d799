//! Counts the moves of many like pieces at once, by shifting the whole set.

use indexmap::IndexMap;

use super::gait::{CAPTURE, Gait, Gate, Modes, QUIET, Targets, cells};
use crate::board::{Bits, Geometry, Square};

/// One leap, made by every piece on `from`. Distances are in cells.
struct Step<B> {
    from: B,
    distance: i32,
    modes: Modes,
}

/// A square that a step needs to be empty or not.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Watch {
    distance: i32,
    filled: bool,
}

pub(super) struct Formation<B> {
    free: Vec<Step<B>>,
    gated: Vec<(Step<B>, Watch)>,
}

impl<B: Bits> Formation<B> {
    /// `None` unless the gaits are leaps that watch one square at most, and no move can be made in two ways.
    pub fn of<'a>(geometry: &Geometry, gaits: impl Iterator<Item = &'a Gait<B>> + Clone) -> Option<Self> {
        if gaits.clone().any(Gait::has_riders) {
            return None;
        }
        let mut steps: IndexMap<(i32, Modes, Option<Watch>), B> = IndexMap::new();
        for from in cells(geometry) {
            let distance = |to: Square| i32::from(to.0) - i32::from(from.0);
            let (mut quiet, mut capture) = (B::EMPTY, B::EMPTY);
            for gait in gaits.clone() {
                let free =
                    gait.leaps.get(from.index()).map(|&leaps| Gate { watched: B::EMPTY, filled: B::EMPTY, leaps });
                for Gate { watched, filled, leaps } in
                    free.iter().chain(gait.gates.get(from.index()).into_iter().flatten())
                {
                    if watched.count() > 1 || leaps.quiet.meets(quiet) || leaps.capture.meets(capture) {
                        return None;
                    }
                    (quiet, capture) = (quiet | leaps.quiet, capture | leaps.capture);
                    let watch =
                        watched.lowest().map(|square| Watch { distance: distance(square), filled: !filled.is_empty() });
                    for to in (leaps.quiet | leaps.capture).squares() {
                        let modes =
                            usize::from(leaps.quiet.has(to)) * QUIET + usize::from(leaps.capture.has(to)) * CAPTURE;
                        steps.entry((distance(to), modes, watch)).or_insert(B::EMPTY).add(from);
                    }
                }
            }
        }
        let mut formation = Formation { free: Vec::new(), gated: Vec::new() };
        for ((distance, modes, watch), from) in steps {
            let step = Step { from, distance, modes };
            match watch {
                None => formation.free.push(step),
                Some(watch) => formation.gated.push((step, watch)),
            }
        }
        Some(formation)
    }

    pub fn step_count(&self) -> usize {
        self.free.len() + self.gated.len()
    }

    #[inline(always)]
    pub fn count(&self, pieces: B, occupied: B, targets: &Targets<B>) -> u32 {
        let mut count = 0;
        for step in &self.free {
            count += step.landings(pieces, targets).count();
        }
        for (step, watch) in &self.gated {
            let watched = occupied.shifted(-watch.distance);
            count += step.landings(pieces & if watch.filled { watched } else { !watched }, targets).count();
        }
        count
    }

    /// Those of `pieces` that might capture one of `prey`.
    #[inline(always)]
    pub fn threatening(&self, pieces: B, prey: B) -> B {
        let mut threatening = B::EMPTY;
        for step in self.free.iter().chain(self.gated.iter().map(|(step, _)| step)) {
            if step.modes & CAPTURE != 0 {
                threatening |= step.from & prey.shifted(-step.distance);
            }
        }
        threatening & pieces
    }
}

impl<B: Bits> Step<B> {
    #[inline(always)]
    fn landings(&self, pieces: B, targets: &Targets<B>) -> B {
        (pieces & self.from).shifted(self.distance) & targets[self.modes & 3]
    }
}
