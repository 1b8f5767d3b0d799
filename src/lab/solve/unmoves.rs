//! Moves run backwards.
//!
//! Any move that was seen anywhere in a table is undone wherever it fits. That finds every true
//! predecessor of a position, and some false ones, such as a slide through a piece that is now in the way.

use std::sync::PoisonError;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::graph::Graph;
use super::layout::{Pieces, Placement, arrange};
use super::table::{Table, TableId};
use crate::board::Square;
use crate::interp::Edit;

/// The moves by which one slot's piece goes to an empty square and changes nothing else.
pub(super) struct Steps {
    /// Has the same slots and symmetries as the table that they start in.
    pub target: TableId,
    cells: usize,
    /// A bit for each pair of cells.
    seen: Box<[AtomicU64]>,
}

impl Steps {
    pub fn new(target: TableId, cells: usize) -> Steps {
        Steps { target, cells, seen: (0..(cells * cells).div_ceil(64)).map(|_| AtomicU64::new(0)).collect() }
    }

    #[inline]
    pub fn note(&self, from: Square, to: Square) {
        let pair = from.index() * self.cells + to.index();
        if !self.has(pair) {
            self.seen[pair / 64].fetch_or(1 << (pair % 64), Relaxed);
        }
    }

    #[inline]
    fn has(&self, pair: usize) -> bool {
        self.seen[pair / 64].load(Relaxed) & 1 << (pair % 64) != 0
    }

    /// Each step as the cells that it goes from and to.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.cells * self.cells).filter(|&pair| self.has(pair)).map(|pair| (pair / self.cells, pair % self.cells))
    }
}

/// Any move that is not among [`Steps`]: a capture, a promotion, a swap, …
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Upheaval {
    pub source: TableId,
    pub target: TableId,
    pub edits: SmallVec<[Edit; 3]>,
}

pub(super) type Upheavals = FxHashSet<Upheaval>;

/// The ways into one table.
pub(super) struct Unmoves<'a> {
    graph: &'a Graph<'a>,
    steps: Vec<StepsBack<'a>>,
    /// Each is filed under a cell that it puts a piece on, or else under one past the last cell.
    upheavals: Vec<Vec<Upheaval>>,
}

struct StepsBack<'a> {
    source: &'a Table,
    slot: usize,
    /// For each cell, where the piece may have come from.
    origins: Vec<Vec<Square>>,
}

impl<'a> Unmoves<'a> {
    /// Indexed by table. All moves must have been seen.
    pub fn gather(graph: &'a Graph<'a>) -> Vec<Unmoves<'a>> {
        let cells = graph.interpreter.game().geometry.cell_count();
        let mut all: Vec<_> =
            graph.tables().map(|table| Unmoves { graph, steps: Vec::new(), upheavals: filed(table, cells) }).collect();
        for source in graph.tables() {
            let slots = &source.class.slots;
            for (slot, piece) in slots.iter().enumerate() {
                // Equal pieces change slots as they move, so each may have made the steps of any.
                let twins = slots.iter().zip(&source.steps).filter(|&(other, _)| other == piece);
                let steps: Vec<_> = twins.filter_map(|(_, steps)| steps.get()).collect();
                if let Some(first) = steps.first() {
                    all[first.target].steps.push(StepsBack { source, slot, origins: origins(source, &steps, cells) });
                }
            }
        }
        all
    }

    /// Calls `found` at least once for each position that has a move to this one.
    #[inline]
    pub fn predecessors(&self, table: &Table, placement: &Placement, mut found: impl FnMut(&Table, usize)) {
        let occupied = &placement[..table.class.slots.len()];
        for steps in &self.steps {
            let mut before = *placement;
            for &from in steps.origins[placement[steps.slot].index()].iter().filter(|from| !occupied.contains(from)) {
                before[steps.slot] = from;
                found(steps.source, steps.source.layout.index(&before));
            }
        }
        let Some((unfiled, by_cell)) = self.upheavals.split_last() else { return };
        // Moves were only seen from least images, but may have led to any image.
        for image in table.layout.symmetries() {
            let pieces = table.class.pieces(&placement.map(|square| image[square.index()]));
            for upheaval in pieces.iter().flat_map(|&(_, square)| &by_cell[square.index()]).chain(unfiled) {
                let source = self.graph.table(upheaval.source);
                if let Some(before) = undo(upheaval, source, &pieces) {
                    found(source, source.layout.index_of_least(&before));
                }
            }
        }
    }
}

/// The least image in `source` from which a move leads to `after`, if there is one.
#[inline]
fn undo(upheaval: &Upheaval, source: &Table, after: &Pieces) -> Option<Placement> {
    let edits = &upheaval.edits;
    let at = |wanted: Square| after.iter().find(|&&(_, square)| square == wanted).map(|&(piece, _)| piece);
    if edits.iter().any(|edit| at(edit.square) != edit.after) {
        return None;
    }
    let untouched = after.iter().copied().filter(|&(_, square)| edits.iter().all(|edit| edit.square != square));
    let before: Pieces = untouched.chain(edits.iter().filter_map(|edit| Some((edit.before?, edit.square)))).collect();
    let (slots, placement) = arrange(&before, &source.class.state);
    (slots == source.class.slots && source.layout.is_least(&placement)).then_some(placement)
}

fn filed(table: &Table, cells: usize) -> Vec<Vec<Upheaval>> {
    let upheavals = std::mem::take(&mut *table.upheavals.lock().unwrap_or_else(PoisonError::into_inner));
    let mut filed = vec![Vec::new(); if upheavals.is_empty() { 0 } else { cells + 1 }];
    for upheaval in upheavals {
        let arrival = upheaval.edits.iter().find(|edit| edit.after.is_some());
        filed[arrival.map_or(cells, |edit| edit.square.index())].push(upheaval);
    }
    filed
}

fn origins(source: &Table, steps: &[&Steps], cells: usize) -> Vec<Vec<Square>> {
    let mut origins = vec![Vec::new(); cells];
    for (from, to) in steps.iter().flat_map(|steps| steps.pairs()) {
        for image in source.layout.symmetries() {
            origins[image[to].index()].push(image[from]);
        }
    }
    for squares in &mut origins {
        squares.sort_unstable();
        squares.dedup();
    }
    origins
}
