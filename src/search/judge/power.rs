//! What each kind of piece can do, measured by letting it wander over seeded sample boards.
//!
//! The moves come from the interpreter, so captures by effect, auras and imitation all count.

use fastrand::Rng;

use crate::board::{Bits, Side, Square, SquareSet};
use crate::interp::{Edit, Interpreter, Move, Mover, Piece, Position, Ration, Status};
use crate::ir::{Aura, Definition, Limits, PieceId};

const BOARDS: usize = 24;
/// The share of the starting pieces that a sample board has: a middle game.
const SURVIVORS: f32 = 0.56;
/// Samples, and moves generated, for a whole game; each kind gets its share.
const SAMPLES: usize = 6_000;
const MOVES: usize = 40_000;
/// The work for one kind, whose moves may be few and yet slow to find.
const STEPS: u64 = 50_000_000;

/// A piece's reach, as the number of squares that a leaper of the same power would have.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::search) struct Power {
    pub quiet: f32,
    pub capturing: f32,
    /// Whether it never changed the colour of its square.
    pub is_colourbound: bool,
}

impl Power {
    /// Captures count double, and each square is worth more to a piece that has many, as H. G. Muller
    /// found for leapers. The factors put the pieces of chess at their usual values.
    pub fn value(self) -> f32 {
        let reach = (self.quiet + 2.0 * self.capturing) / 3.0;
        reach * (46.0 + 1.5 * reach.min(24.0)) * if self.is_colourbound { 0.9 } else { 1.0 }
    }
}

/// The measurements so far. The kinds take turns, so that they can be broken off at any time.
#[derive(Clone)]
pub(in crate::search) struct Survey {
    /// The share of squares that hold a piece.
    density: f32,
    boards: Vec<Position>,
    /// Indexed by kind.
    wanderers: Vec<Wanderer>,
    random: Rng,
}

#[derive(Clone, Copy)]
struct Wanderer {
    mover: Mover,
    quiet: f32,
    capturing: f32,
    samples: usize,
    moves: usize,
    steps_left: u64,
    changes_colour: bool,
}

/// Not `Rng::choice`: that draws `usize`s, so values would differ between machines.
fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> Option<T> {
    choices.get(random.u32(..choices.len().max(1) as u32) as usize).copied()
}

/// As many pieces for each side, scattered. Royal pieces are left out, and with them all checks.
fn sample_board(game: &Definition, density: f32, random: &mut Rng) -> Position {
    let starting = game.setup.placed.iter().map(|placed| placed.kind);
    let mut kinds: Vec<PieceId> = starting.chain(game.setup.held.iter().map(|&(_, kind)| kind)).collect();
    if kinds.iter().any(|&kind| !game.facts.royals.has(kind)) {
        kinds.retain(|&kind| !game.facts.royals.has(kind));
    }
    let mut board = Position::empty(game);
    let mut free: Vec<Square> = game.geometry.squares().squares().collect();
    let pairs = (density * free.len() as f32 / 2.0).round() as usize;
    for side in Side::BOTH.repeat(pairs) {
        let square = free.swap_remove(random.u32(..free.len() as u32) as usize);
        board.set(square, pick(random, &kinds).map(|kind| Piece::new(side, kind)));
    }
    let models: Vec<_> = kinds.into_iter().filter(|&kind| !game.facts.kind(kind).imitates).collect();
    board.state.last_mover = pick(random, &models).filter(|_| game.facts.tracks_last_mover);
    board
}

/// Where a walk starts: where the kind does, or else anywhere.
fn start(game: &Definition, piece: Piece, random: &mut Rng) -> Square {
    let homes = game.facts.kind(piece.kind()).homes[piece.side()];
    let squares: Vec<Square> = if homes.is_empty() { *game.geometry.squares() } else { homes }.squares().collect();
    pick(random, &squares).unwrap_or(Square(0))
}

impl Survey {
    pub fn new(game: &Definition) -> Survey {
        let mut random = Rng::with_seed(1);
        let crowding =
            (game.setup.placed.len() + game.setup.held.len()) as f32 / game.geometry.squares().count() as f32;
        let density = (crowding * SURVIVORS).clamp(0.2, 0.4);
        let boards = (0..BOARDS).map(|_| sample_board(game, density, &mut random)).collect();
        let wanderer = |kind| {
            let counts = game.facts.kind(kind).start_count;
            let side = if counts[Side::Black] > counts[Side::White] { Side::Black } else { Side::White };
            let piece = Piece::new(side, kind).with(Status::SPENT);
            let mover = Mover { piece, from: start(game, piece, &mut random) };
            Wanderer {
                mover,
                quiet: 0.0,
                capturing: 0.0,
                samples: 0,
                moves: 0,
                steps_left: STEPS,
                changes_colour: false,
            }
        };
        Survey { density, boards, wanderers: game.piece_ids().map(wanderer).collect(), random }
    }

    /// Takes samples until it is told to `stop`, and says whether it has them all.
    pub fn advance(&mut self, rules: &Interpreter, stop: &dyn Fn() -> bool) -> bool {
        let (game, share, mut moves) = (rules.game(), self.wanderers.len().clamp(6, 60), Vec::new());
        let wants_more =
            |kind: &&mut Wanderer| kind.samples < SAMPLES / share && kind.moves < MOVES / share && kind.steps_left > 0;
        while let Some(wanderer) = self.wanderers.iter_mut().filter(wants_more).min_by_key(|kind| kind.samples) {
            if stop() {
                return false;
            }
            let Mover { piece, from } = wanderer.mover;
            wanderer.sample(rules, &mut self.boards[wanderer.samples % BOARDS], &mut moves);
            // Following the piece's own moves keeps it to the squares that it can really stand on.
            wanderer.mover.from = match moves.get(self.random.u32(..moves.len().max(1) as u32) as usize) {
                Some(played) if played.promotion.is_none() && self.random.u8(..24) > 0 => played.to,
                None if self.random.u8(..4) > 0 => from,
                _ => start(game, piece, &mut self.random),
            };
        }
        true
    }

    /// Indexed by kind.
    pub fn powers(&self) -> Vec<Power> {
        let power = |kind: &Wanderer| Power {
            quiet: kind.quiet / kind.samples.max(1) as f32 / (1.0 - self.density),
            capturing: kind.capturing / kind.samples.max(1) as f32 / (self.density / 2.0),
            is_colourbound: kind.moves > 0 && !kind.changes_colour,
        };
        self.wanderers.iter().map(power).collect()
    }
}

impl Wanderer {
    /// Adds how many squares the piece can go to quietly on one board, and how many enemies it can harm.
    fn sample(&mut self, rules: &Interpreter, board: &mut Position, moves: &mut Vec<Move>) {
        let (game, ration) = (rules.game(), Ration::of(self.steps_left));
        let (referee, mover, side) = (ration.referee(game), self.mover, self.mover.piece.side());
        let displaced = board.set(mover.from, Some(mover.piece));
        board.state.turn = side;
        let influence = referee.influence(board);
        moves.clear();
        referee.piece_moves(board, &influence, mover, moves);
        let (mut quiet, mut harmed) = (SquareSet::EMPTY, SquareSet::EMPTY);
        for played in moves.iter() {
            let mut victims = played.edits.iter().filter(|edit| harms_enemy_of(side, played, edit)).peekable();
            if victims.peek().is_none() {
                quiet.add(played.to);
            }
            victims.for_each(|edit| harmed.add(edit.square));
            self.changes_colour |= game.geometry.colour(played.to) != game.geometry.colour(mover.from);
        }
        let quiet = quiet.count() as f32;
        let mut swayed = 0.0;
        for aura in &game.piece(mover.piece.kind()).auras {
            let reached = referee.aura_reaches(board, aura, mover.piece, mover.from);
            let balance = (reached & board.side(!side)).count() as f32 - (reached & board.side(side)).count() as f32;
            // A piece that gets about can choose whom to act on.
            swayed += balance * harm(aura) * (1.0 + quiet / 4.0);
        }
        board.set(mover.from, displaced);
        (self.quiet, self.capturing) = (self.quiet + quiet, self.capturing + harmed.count() as f32 + swayed.max(0.0));
        (self.samples, self.moves) = (self.samples + 1, self.moves + moves.len());
        self.steps_left = ration.left();
    }
}

/// Whether an edit takes an enemy piece, or turns it. One that is only carried elsewhere is unharmed.
fn harms_enemy_of(side: Side, played: &Move, edit: &Edit) -> bool {
    let is_enemy = |piece: Option<Piece>| piece.is_some_and(|piece| piece.side() != side);
    let is_turned = || edit.after == edit.before.map(Piece::converted) && played.is_forcing();
    is_enemy(edit.before) && (edit.is_victim() || edit.is_removal() || is_turned())
}

/// What being in an aura costs a piece, as a share of being attacked. Negative if it is a help.
fn harm(aura: &Aura) -> f32 {
    let weights = [
        (Limits::MOVE, 0.6),
        (Limits::CAPTURE, 0.3),
        (Limits::DISPLACE, 0.15),
        (Limits::GIVE_CHECK, 0.05),
        (Limits::BE_CAPTURED, -0.4),
    ];
    let limited: f32 = weights.iter().filter(|(limit, _)| aura.limits.contains(*limit)).map(|(_, harm)| harm).sum();
    limited - if aura.lends.is_empty() { 0.0 } else { 0.15 }
}
