//! What a move does, and the state that a picture does not show.

use indexmap::IndexMap;

use super::Narrator;
use crate::board::{Bits, Side, Square, SquareSet};
use crate::diagnostic::listed;
use crate::english::conditions::pick;
use crate::english::grammar::{plural, sentence};
use crate::interp::{Edit, Fate, Move, Piece, Role, Status};
use crate::ir::CounterId;
use crate::notation::MoveList;

/// The most pieces that a reminder names one by one.
const MOST_NAMED: usize = 12;

fn identity(piece: Option<Piece>) -> Option<impl PartialEq> {
    piece.map(|piece| (piece.side(), piece.kind()))
}

impl Narrator<'_> {
    /// "12... Nf6".
    pub fn numbered(self, played: &Move) -> String {
        let dots = pick(self.board.turn() == Side::White, ".", "...");
        format!("{}{dots} {}", self.board.state.turn_number, MoveList::new(self.rules, self.board).algebraic(played))
    }

    /// "White plays 3. Axd5, which captures the Cannon Pawn on d6."
    pub fn move_made(self, played: &Move) -> String {
        let effects = self.effects(played);
        let which = pick(effects.is_empty(), "", ", which ");
        format!("{} plays {}{which}{effects}.", self.board.turn(), self.numbered(played))
    }

    /// "It moves to f6, and captures the Pawn on g7"
    pub fn caption(self, played: &Move) -> String {
        let after = |square| played.edits.iter().find(|edit| Some(edit.square) == square).map(|edit| edit.after);
        let stays = after(played.from).is_none_or(|after| identity(after) == identity(Some(played.piece)));
        match stays && after(Some(played.to)).flatten().is_none_or(|piece| piece.kind() != played.piece.kind()) {
            true => format!("Without moving, it {}", self.effects(played)),
            false if played.from == Some(played.to) => format!("It {}", self.effects(played)),
            false => format!("It moves to {}, and {}", self.square(played.to), self.effects(played)),
        }
    }

    /// What a move does that its two squares do not show, such as "captures the Rook on a8"; or nothing.
    pub fn effects(self, played: &Move) -> String {
        let edit_on = |square| played.edits.iter().find(|edit| Some(edit.square) == square);
        let (start, end) = (edit_on(played.from), edit_on(Some(played.to)));
        let is_castling = matches!(played.role, Role::Castle(_));
        let swaps = start.zip(end).is_some_and(|(start, end)| {
            let is_exchange = end.before.is_some() && identity(start.after) == identity(end.before);
            is_exchange && end.after.is_some() && start.square != end.square && !is_castling
        });
        let others = || played.edits.iter().filter(|edit| !(swaps && [start, end].contains(&Some(edit))));
        let pieces_where =
            |test: &dyn Fn(&Edit) -> bool| self.the_pieces(others().filter(|edit| test(edit)).map(|edit| edit.square));
        let is_changed = |edit: &Edit| {
            let is_an_end = edit.square == played.to && edit.after.is_some_and(|it| it.kind() == played.piece.kind());
            let is_mover = is_an_end || edit.square == played.to && played.promotion.is_some();
            !is_castling && !is_mover && edit.after.is_some() && identity(edit.before) != identity(edit.after)
        };
        let is_converted = |edit: &Edit| {
            let keeps_kind = edit.before.map(Piece::kind) == edit.after.map(Piece::kind);
            is_changed(edit) && keeps_kind && Some(edit.square) != played.from
        };
        let placement = |edit: &Edit| {
            edit.after.map(|it| format!("{}'s {} on {}", it.side(), self.name(it.kind()), self.square(edit.square)))
        };
        let is_placed = |edit: &&Edit| is_changed(edit) && !is_converted(edit);
        let defection = end.filter(|end| !is_changed(end) && end.after.is_some_and(|it| it.side() != played.side()));
        let clauses = [
            ("changes places with", self.the_pieces(swaps.then_some(played.to).into_iter())),
            ("captures", pieces_where(&Edit::is_victim)),
            ("destroys", pieces_where(&|edit| edit.fate == Fate::Destroyed)),
            ("converts", pieces_where(&is_converted)),
            ("puts", listed(others().filter(is_placed).filter_map(placement), "and")),
            ("promotes to", played.promotion.map(|kind| self.name(kind)).unwrap_or_default()),
            ("leaves", defection.and_then(placement).unwrap_or_default()),
        ];
        let clauses = clauses.into_iter().filter(|(_, objects)| !objects.is_empty());
        clauses.map(|(verb, objects)| format!("{verb} {objects}")).collect::<Vec<_>>().join(", and ")
    }

    /// "the Rook on a8 and the Pawns on a7 and b7"
    fn the_pieces(self, squares: impl Iterator<Item = Square>) -> String {
        let mut by_kind: IndexMap<_, Vec<String>> = IndexMap::new();
        for (square, piece) in squares.filter_map(|square| Some((square, self.board.at(square)?))) {
            by_kind.entry(self.name(piece.kind())).or_default().push(self.square(square));
        }
        let each = by_kind.into_iter().map(|(name, squares)| {
            format!("the {} on {}", if squares.len() > 1 { plural(&name) } else { name }, listed(squares, "and"))
        });
        listed(each, "and")
    }

    /// Sentences about the state that the picture does not show.
    pub fn reminders(self) -> Vec<String> {
        let once_moves = Side::BOTH.into_iter().filter_map(|side| self.once_moves(side));
        self.imitators()
            .into_iter()
            .chain(once_moves)
            .chain(self.counters().chain(self.counters_on_the_board()))
            .collect()
    }

    fn imitators(self) -> Option<String> {
        let is_present = |&kind: &_| self.game.facts.kind(kind).imitates && !self.board.kind(kind).is_empty();
        let the = |kind| format!("the {}", self.name(kind));
        let imitators: Vec<String> = self.game.piece_ids().filter(is_present).map(the).collect();
        let verb = pick(imitators.len() == 1, "imitates", "imitate");
        let model = self.board.state.last_mover.map_or_else(|| "nothing yet".to_owned(), the);
        (!imitators.is_empty()).then(|| sentence(&format!("{} {verb} {model}", listed(&imitators, "and"))))
    }

    fn once_moves(self, side: Side) -> Option<String> {
        let has_one = |piece: Piece| {
            let lines = &self.game.piece(piece.kind()).moves;
            piece.side() == side && !piece.is(Status::SPENT) && lines.iter().any(|line| line.once)
        };
        let holders = SquareSet::of(self.board.pieces().filter(|&(_, piece)| has_one(piece)).map(|(square, _)| square));
        let named = match holders.count() as usize {
            0 => return None,
            1..=MOST_NAMED => listed(holders.squares().map(|square| self.piece_on(square)), "and"),
            count => format!("{count} pieces"),
        };
        Some(format!("{side} still has a once-a-game move: {named}."))
    }

    /// Those other than the move clock.
    fn counters(self) -> impl Iterator<Item = String> {
        let counters = self.game.rules.counters.iter().zip(self.board.state.counters);
        counters.filter(|(counter, _)| !counter.counts_every_move() && !counter.is_on_the_board()).map(
            |(counter, values)| {
                let [white, black] = values.0;
                let left = pick(counter.counts_down, " left", "");
                let values =
                    if counter.is_per_side() { format!("White {white}, Black {black}") } else { white.to_string() };
                sentence(&format!("{}{left}: {values}", counter.name.replace('_', " ")))
            },
        )
    }

    /// The counters of squares and pieces that have no symbol on the board, where they are not zero.
    fn counters_on_the_board(self) -> impl Iterator<Item = String> {
        let counters = (0..).map(CounterId).zip(&self.game.rules.counters);
        counters.filter(|(_, counter)| counter.is_on_the_board() && counter.symbol.is_none()).filter_map(
            move |(id, counter)| {
                let counts = self.game.geometry.squares().squares().map(|at| (at, self.board.count_on(id, at)));
                let counts =
                    counts.filter(|&(_, count)| count > 0).map(|(at, count)| format!("{count} on {}", self.square(at)));
                let counts = listed(counts, "and");
                (!counts.is_empty()).then(|| sentence(&format!("{}: {counts}", counter.name.replace('_', " "))))
            },
        )
    }
}
