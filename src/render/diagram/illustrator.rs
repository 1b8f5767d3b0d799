//! Sets up scenes with one piece to watch, and asks the move generator what it may do in them.

use std::cell::{Cell, RefCell};

use crate::analysis::Armies;
use crate::board::{Bits, PerSide, Side, Square, SquareSet};
use crate::interp::{Interpreter, Move, Mover, Piece, Position, Ration, Referee, Status};
use crate::ir::{Definition, KindSet, Part, PieceId, SquaresNode};

/// What trying one piece on square after square may take.
const MOST_STEPS: u64 = 200_000_000;
/// The same once they have run out, since the same rule is likely to slow the next piece.
const FEWER_STEPS: u64 = 20_000_000;

pub(crate) struct Illustrator {
    rules: Interpreter,
    pub(super) armies: Armies,
    /// Each side's most ordinary kind, which plays victims, hurdles and blockers.
    ordinary: PerSide<PieceId>,
    /// The board's squares, the nearest to its middle first.
    pub(super) squares: Vec<Square>,
    pub(super) has_searched_in_vain: Cell<bool>,
    /// What is left for the present piece. Once it is spent, scenes have no moves.
    ration: RefCell<Ration>,
    steps_for_each: Cell<u64>,
}

/// A position in which one piece of the side to move is watched.
#[derive(Clone)]
pub(super) struct Scene {
    pub board: Position,
    pub mover: Mover,
}

impl Scene {
    pub fn side(&self) -> Side {
        self.mover.piece.side()
    }

    pub fn kind(&self) -> PieceId {
        self.mover.piece.kind()
    }

    /// The scene with one more piece, or with the watched one changed.
    pub fn with(&self, square: Square, piece: Piece) -> Scene {
        let mut scene = self.clone();
        scene.board.set(square, Some(piece));
        if square == self.mover.from {
            scene.mover.piece = piece;
        }
        scene
    }

    /// The watched piece's legal moves. A scene lacks most of an army, so endings are not asked.
    pub fn legal_moves(&self, referee: Referee<'_, SquareSet>) -> Vec<Move> {
        let mut moves = Vec::new();
        referee.legal_moves(&mut self.board.clone(), &mut moves);
        moves.retain(|played| played.from == Some(self.mover.from));
        moves
    }
}

impl Illustrator {
    pub fn new(game: &Definition) -> Illustrator {
        let armies = Armies::of(game);
        let ordinary = PerSide::from_fn(|side| {
            let ordinariness = |&kind: &PieceId| {
                let (piece, count) = (game.piece(kind), game.facts.kind(kind).start_count[side]);
                let is_owned = armies.has(side, kind);
                (is_owned, piece.royal.is_none(), piece.auras.is_empty(), piece.limits.is_empty(), count)
            };
            game.piece_ids().max_by_key(ordinariness).unwrap_or(PieceId(0))
        });
        let squares = game.geometry.squares_from_middle();
        Illustrator {
            rules: Interpreter::new(game.clone()),
            armies,
            ordinary,
            squares,
            has_searched_in_vain: Cell::new(false),
            ration: RefCell::new(Ration::of(MOST_STEPS)),
            steps_for_each: Cell::new(MOST_STEPS),
        }
    }

    pub(super) fn begin_piece(&self) {
        if self.is_spent() {
            self.steps_for_each.set(FEWER_STEPS);
        }
        self.ration.replace(Ration::of(self.steps_for_each.get()));
    }

    pub(super) fn is_spent(&self) -> bool {
        self.ration.borrow().left() == 0
    }

    fn rationed<T: Default>(&self, ask: impl FnOnce(Referee<'_, SquareSet>) -> T) -> T {
        self.ration.borrow().spend_on(self.game(), ask).unwrap_or_default()
    }

    pub(super) fn game(&self) -> &Definition {
        self.rules.game()
    }

    pub(super) fn rules(&self) -> &Interpreter {
        &self.rules
    }

    pub(super) fn distance(&self, from: Square, to: Square) -> u8 {
        self.game().geometry.distance(from, to)
    }

    /// A piece on an otherwise empty board. It is unmoved only where its kind starts, if any does.
    pub(super) fn alone(&self, side: Side, kind: PieceId, from: Square) -> Scene {
        let game = self.game();
        let is_unmoved = game.setup.placed.is_empty() && game.facts.kind(kind).tracks_unmoved;
        let status = if is_unmoved { Status::UNMOVED } else { Status::empty() };
        let piece = Piece::created(game, side, kind, from).with(status);
        let mut board = Position::empty(game);
        board.state.turn = side;
        board.set(from, Some(piece));
        Scene { board, mover: Mover { piece, from } }
    }

    pub(super) fn bystander(&self, side: Side) -> Piece {
        Piece::new(side, self.ordinary[side])
    }

    /// The pieces of `side` that the rules for `kind` may treat differently, the ordinary one first.
    pub(super) fn cast(&self, kind: PieceId, side: Side) -> Vec<Piece> {
        let game = self.game();
        let named = named_kinds(game, kind);
        // One kind that no rule names stands for all such.
        let unnamed = game
            .piece_ids()
            .find(|&other| !named.has(other) && self.armies.has(side, other) && game.piece(other).royal.is_none());
        let others = named.iter().chain(unnamed.filter(|_| named.has(self.ordinary[side])));
        let others = others.filter(|&other| other != self.ordinary[side] && self.armies.has(side, other));
        std::iter::once(self.bystander(side)).chain(others.map(|other| Piece::new(side, other))).collect()
    }

    pub(super) fn legal_moves(&self, scene: &Scene) -> Vec<Move> {
        self.rationed(|referee| scene.legal_moves(referee))
    }

    /// The legal moves, each with the index of the line that gives it.
    pub(super) fn moves_by_line(&self, scene: &Scene) -> Vec<(usize, Move)> {
        self.rationed(|referee| self.moves_where(referee, scene, &|_| true, &|_| true))
    }

    /// The same for some lines and some of their moves. Where there are none it is much quicker.
    pub(super) fn moves_where(
        &self,
        referee: Referee<'_, SquareSet>,
        scene: &Scene,
        is_line: &dyn Fn(usize) -> bool,
        is_move: &dyn Fn(&Move) -> bool,
    ) -> Vec<(usize, Move)> {
        let mut board = scene.board.clone();
        let influence = referee.influence(&mut board);
        let lines = &self.game().piece(scene.kind()).moves;
        let mut found = Vec::new();
        for usage in referee.usages(&mut board, &influence, scene.mover) {
            let own = usage.copier.unwrap_or(usage.line);
            let Some(index) = lines.iter().position(|line| std::ptr::eq(line, own)).filter(|&index| is_line(index))
            else {
                continue;
            };
            let mut moves = Vec::new();
            referee.line_moves(&mut board, &influence, usage, scene.mover, &mut moves);
            found.extend(moves.into_iter().filter(is_move).map(|played| (index, played)));
        }
        let legal = if found.is_empty() { Vec::new() } else { scene.legal_moves(referee) };
        found.retain(|(_, played)| legal.iter().any(|other| other.to == played.to && other.edits == played.edits));
        found
    }

    /// Where the watched piece's patterns end, before any condition is asked.
    pub(super) fn pattern_ends(&self, scene: &Scene) -> SquareSet {
        self.rationed(|referee| {
            let mut board = scene.board.clone();
            let influence = referee.influence(&mut board);
            let usages = referee.usages(&mut board, &influence, scene.mover).into_iter();
            let routes = usages.flat_map(|usage| referee.routes(&board, &influence, usage, scene.mover));
            SquareSet::of(routes.map(|route| route.to))
        })
    }
}

/// The kinds that the rules for moving a piece of `kind` single out.
pub(super) fn named_kinds(game: &Definition, kind: PieceId) -> KindSet {
    let named = Part::within(game.parts_of(kind)).into_iter().filter_map(|part| match part {
        Part::Squares(set) if let SquaresNode::Kinds(kinds) = set.node() => Some(kinds),
        _ => None,
    });
    named.flat_map(KindSet::iter).collect()
}
