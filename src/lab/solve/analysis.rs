//! The stages of solving an ending: size it up, explore it, work back from the wins, and count.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::graph::Graph;
use super::layout::{Pieces, arrange};
use super::line::{BestPlay, best_play};
use super::table::{Class, Entry, Table, Task};
use super::terms::Terms;
use super::unmoves::Unmoves;
use super::walker::{Node, Walker};
use super::{Crew, MAX_PIECES, MAX_PLACEMENTS, Material, Progress, Refusal};
use crate::analysis::standing_room;
use crate::board::{Bits, Square, SquareSet};
use crate::english::reason;
use crate::interp::Interpreter;

/// Sizing up plays one random game for every so many positions of the ending, up to a most, of so many moves.
const POSITIONS_PER_TRIAL: u64 = 4000;
const MAX_TRIALS: u64 = 400;
const TRIAL_MOVES: u32 = 100;

/// What holds for an ending with the attacker to move.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub legal: u64,
    pub won: u64,
    /// A win that takes as long as any.
    pub longest: Option<BestPlay>,
}

pub(crate) fn solve(interpreter: &Interpreter, material: &Material, crew: &dyn Crew) -> Result<Solution, Refusal> {
    let game = interpreter.game();
    let terms = Terms::of(game, material.attacker)?;
    let (pieces, squares) = (material.pieces().count(), game.geometry.squares().count());
    let placements = material.pieces().map(|_| f64::from(squares)).product();
    if placements > MAX_PLACEMENTS as f64 {
        return Err(Refusal::TooManyPlacements { pieces, squares, placements });
    }
    if pieces > MAX_PIECES {
        return Err(Refusal::TooManyPieces(pieces));
    }

    let pieces: Pieces = material.pieces().map(|(side, kind)| (terms.veteran(side, kind), Square(0))).collect();
    let state = terms.opening_state(material);
    let class = Class { slots: arrange(&pieces, &state).0, state };
    let rooms: Vec<_> = class
        .slots
        .iter()
        .map(|slot| standing_room(interpreter.game(), slot.piece.side(), slot.piece.kind()))
        .collect();
    let piece_rooms = class.slots.iter().map(|slot| slot.piece).zip(rooms.iter().copied()).collect();

    let graph = Graph::new(interpreter, terms, piece_rooms);
    let analysis = Analysis { root: graph.table_for(&class)?, graph: &graph, rooms, crew };
    analysis.size_up()?;
    let explored = analysis.explore()?;
    analysis.work_back(explored)?;
    analysis.conclude()
}

struct Analysis<'a> {
    graph: &'a Graph<'a>,
    root: &'a Table,
    /// For each slot of the root, where its piece may stand.
    rooms: Vec<SquareSet>,
    crew: &'a dyn Crew,
}

impl<'a> Analysis<'a> {
    /// Sets up a position of the ending itself, if the index stands for a legal one.
    fn legal_start(&self, walker: &mut Walker<'a>, index: usize) -> Option<Node<'a>> {
        let placement = self.root.layout.placement(index);
        let fits = |(slot, room): (usize, &SquareSet)| {
            room.has(placement[slot]) && !placement[..slot].contains(&placement[slot])
        };
        if !self.rooms.iter().enumerate().all(fits) || !self.root.layout.is_least(&placement) {
            return None;
        }
        let node = Node { table: self.root, placement };
        walker.go_to(node);
        (!walker.cursor.in_check(!self.graph.terms.attacker)).then_some(node)
    }

    /// Plays at random to meet most of the tables, so that an ending that is too large is refused at once.
    fn size_up(&self) -> Result<(), Refusal> {
        let size = self.root.layout.size();
        let mut random = fastrand::Rng::with_seed(0);
        let (mut walker, mut moves) = (Walker::new(self.graph, self.root), Vec::new());
        let trials = (0..(size / POSITIONS_PER_TRIAL).min(MAX_TRIALS)).map(|_| random.u64(..size) as usize);
        let mut starts: Vec<_> = trials.filter_map(|index| self.legal_start(&mut walker, index)).collect();
        let mut newest = self.root.id;
        while let Some(mut node) = starts.pop() {
            for _ in 0..TRIAL_MOVES {
                walker.go_to(node);
                if walker.moves_or_result(&mut moves).is_some() {
                    break;
                }
                let choices = moves.iter().map(|played| walker.follow(played)).collect::<Result<Vec<_>, _>>()?;
                // Another game starts wherever a table is found, so that a long count is followed to its end.
                if let Some(id) = choices.iter().map(|next| next.table.id).max().filter(|&id| id > newest) {
                    newest = id;
                    starts.push(node);
                }
                let Some(&next) = random.choice(&choices) else { break };
                node = next;
            }
        }
        Ok(())
    }

    /// Lists the moves of every position that play can reach, and returns how many positions that was.
    fn explore(&self) -> Result<u64, Refusal> {
        self.share_out(self.root_chunks(), |table, chunk| {
            let mut walker = Walker::new(self.graph, table);
            chunk.filter(|&index| self.legal_start(&mut walker, index).is_some()).for_each(|index| table.reach(index));
            Ok(())
        })?;
        let done = AtomicU64::new(0);
        while self.round(Task::Explore, |table, chunk| {
            let count = self.explore_chunk(table, chunk)?;
            let most = self.graph.tables().map(|table| table.layout.size()).sum();
            self.crew.report(Progress::Exploring { done: done.fetch_add(count, Relaxed) + count, most });
            Ok(())
        })? {}
        Ok(done.into_inner())
    }

    fn explore_chunk(&self, table: &'a Table, chunk: Range<usize>) -> Result<u64, Refusal> {
        let (mut walker, mut moves, mut successors) = (Walker::new(self.graph, table), Vec::new(), Vec::new());
        let (attacker, mut count) = (self.graph.terms.attacker, 0);
        for index in table.find(chunk, Entry::REACHED) {
            count += 1;
            walker.go_to(Node { table, placement: table.layout.placement(index) });
            match walker.moves_or_result(&mut moves) {
                Some(true) => table.declare_won(index, 0),
                Some(false) => table.set(index, Entry::OVER),
                None => {
                    if let Some(rule) = self.graph.terms.perpetual_check.filter(|_| walker.cursor.in_check(attacker)) {
                        return Err(Refusal::PerpetualCheck(attacker, reason(Some(rule))));
                    }
                    successors.clear();
                    for played in &moves {
                        let next = walker.discover(played)?;
                        let next_index = next.index();
                        next.table.reach(next_index);
                        successors.push(key(next.table, next_index));
                    }
                    let is_attacking = table.class.state.turn == attacker;
                    table.set(index, Entry::open(if is_attacking { 1 } else { count_distinct(&mut successors) }));
                }
            }
        }
        Ok(count)
    }

    /// Finds the wins in order of length. Only the attacker's moves add to a length.
    fn work_back(&self, all: u64) -> Result<(), Refusal> {
        let unmoves = Unmoves::gather(self.graph);
        let won = AtomicU64::new(0);
        for length in 0..Entry::MAX_MOVES {
            let announce = |table: &Table, chunk| {
                let mut count = 0;
                for index in table.find(chunk, Entry::newly_won(length)) {
                    table.set(index, Entry::won(length));
                    unmoves[table.id].predecessors(table, &table.layout.placement(index), Table::warn);
                    count += 1;
                }
                won.fetch_add(count, Relaxed);
                Ok(())
            };
            let known = won.load(Relaxed);
            while self.round(Task::Announce(length), announce)? {
                self.round(Task::Verify, |table, chunk| self.verify_chunk(table, chunk, length))?;
            }
            if won.load(Relaxed) == known {
                return Ok(());
            }
            self.crew.report(Progress::Solving { moves: length, won: won.load(Relaxed), all });
        }
        Err(Refusal::TooMany { what: "moves before the end", limit: usize::from(Entry::MAX_MOVES) })
    }

    /// Asks the generator whether the suspects are won, now that wins of this length have been announced.
    fn verify_chunk(&self, table: &'a Table, chunk: Range<usize>, length: u16) -> Result<(), Refusal> {
        let (mut walker, mut moves, mut escapes) = (Walker::new(self.graph, table), Vec::new(), Vec::new());
        let is_attacking = table.class.state.turn == self.graph.terms.attacker;
        'suspects: for index in table.find(chunk, Entry::SUSPECT) {
            walker.go_to(Node { table, placement: table.layout.placement(index) });
            walker.moves(&mut moves);
            escapes.clear();
            for played in &moves {
                let next = walker.follow(played)?;
                let next_index = next.index();
                if next.table.get(next_index).moves_to_win().is_none() {
                    escapes.push(key(next.table, next_index));
                } else if is_attacking {
                    table.declare_won(index, length + 1);
                    continue 'suspects;
                }
            }
            match if is_attacking { 1 } else { count_distinct(&mut escapes) } {
                0 => table.declare_won(index, length),
                waiting_for => table.set(index, Entry::open(waiting_for)),
            }
        }
        Ok(())
    }

    fn conclude(&self) -> Result<Solution, Refusal> {
        let total = Mutex::new((0, 0, None));
        self.share_out(self.root_chunks(), |table, chunk| {
            let mut walker = Walker::new(self.graph, table);
            let (mut legal, mut won, mut longest) = (0, 0, None);
            for index in chunk {
                let Some(node) = self.legal_start(&mut walker, index) else { continue };
                let images = table.layout.image_count(&node.placement);
                legal += images;
                if let Some(moves) = table.get(index).moves_to_win() {
                    won += images;
                    longest = longest.max(Some((moves, Reverse(index))));
                }
            }
            let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
            *total = (total.0 + legal, total.1 + won, longest.max(total.2));
            Ok(())
        })?;
        let (legal, won, longest) = total.into_inner().unwrap_or_else(PoisonError::into_inner);
        let line = longest.map(|(length, Reverse(index))| {
            best_play(self.graph, Node { table: self.root, placement: self.root.layout.placement(index) }, length)
        });
        Ok(Solution { legal, won, longest: line.transpose()? })
    }

    fn root_chunks(&self) -> Vec<(&'a Table, Range<usize>)> {
        self.root.chunks().map(|chunk| (self.root, chunk)).collect()
    }

    /// Does a task for all chunks that are waiting for it, and says whether any were.
    fn round(&self, task: Task, job: impl Job<'a>) -> Result<bool, Refusal> {
        let waiting = self.graph.tables().flat_map(|table| table.take_chunks(task).map(move |chunk| (table, chunk)));
        let chunks: Vec<_> = waiting.collect();
        let any = !chunks.is_empty();
        self.share_out(chunks, job).map(|()| any)
    }

    fn share_out(&self, chunks: Vec<(&'a Table, Range<usize>)>, job: impl Job<'a>) -> Result<(), Refusal> {
        let refusal = OnceLock::new();
        self.crew.run(chunks.len(), &|number| {
            let (table, chunk) = chunks[number].clone();
            if refusal.get().is_none()
                && let Err(reason) = job(table, chunk)
            {
                refusal.get_or_init(|| reason);
            }
        });
        refusal.into_inner().map_or(Ok(()), Err)
    }
}

/// Work on one chunk of a table.
trait Job<'a>: Fn(&'a Table, Range<usize>) -> Result<(), Refusal> + Sync {}

impl<'a, F: Fn(&'a Table, Range<usize>) -> Result<(), Refusal> + Sync> Job<'a> for F {}

#[inline]
fn key(table: &Table, index: usize) -> u64 {
    (table.id as u64) << 32 | index as u64
}

/// Two moves to images of one position may bring only one warning, so they must count as one.
#[inline]
fn count_distinct(keys: &mut Vec<u64>) -> usize {
    keys.sort_unstable();
    keys.dedup();
    keys.len()
}
