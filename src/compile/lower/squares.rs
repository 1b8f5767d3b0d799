//! Sets of squares. Those that never change are worked out here.

use std::ops::RangeInclusive;

use super::Lowering;
use super::place::Place;
use super::value::{Type, Value};
use crate::board::{Bits, PerSide, Side, SquareSet};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::{Condition, KindSet, Number, Reads, Squares, Whose};
use crate::syntax::tree::{Expr, ExprKind, Infix, Word};

pub(super) fn nowhere() -> Squares {
    Squares::Fixed(Box::default())
}

/// The set behind any number of names.
pub(super) fn unnamed(squares: &Squares) -> &Squares {
    match squares {
        Squares::Named(_, inner) => unnamed(inner),
        squares => squares,
    }
}

/// The zero-based file and rank of a name such as `e4`. A rank of 0 comes out off the board.
pub(super) fn coordinates(square: &Word) -> (u64, u64) {
    (file_of(square), square.text[1..].parse().unwrap_or(0u64).wrapping_sub(1))
}

fn file_of(word: &Word) -> u64 {
    u64::from(word.text.as_bytes()[0] - b'a')
}

impl<'a> Lowering<'a> {
    /// Squares, ranks or files.
    pub(super) fn rectangle(&mut self, expr: &Expr) -> Option<Squares> {
        let geometry = self.geometry;
        let (last_file, last_rank) = (u64::from(geometry.files() - 1), u64::from(geometry.ranks() - 1));
        let (a, b) = match &*expr.kind {
            ExprKind::Area(a, b) => (coordinates(a), coordinates(b)),
            ExprKind::Ranks(a, b) => ((0, a.value.wrapping_sub(1)), (last_file, b.value.wrapping_sub(1))),
            ExprKind::Files(a, b) => ((file_of(a), 0), (file_of(b), last_rank)),
            _ => ((0, last_rank), (last_file, last_rank)),
        };
        if a.0.max(b.0) > last_file || a.1.max(b.1) > last_rank {
            let fault = self.off_board(expr.span);
            return self.fail(fault);
        }
        let between = |a: u64, b: u64| a.min(b) as u8..=a.max(b) as u8;
        Some(self.fixed_area(between(a.0, b.0), between(a.1, b.1)))
    }

    fn fixed_area(&self, files: RangeInclusive<u8>, ranks: RangeInclusive<u8>) -> Squares {
        let geometry = self.geometry;
        let first_rank = SquareSet::of(files.map(|file| geometry.cell(file, 0)));
        let seen_by = |side| {
            let starts = ranks.clone().map(|rank| geometry.for_side(geometry.cell(0, rank), side));
            starts.fold(SquareSet::EMPTY, |set, start| set | first_rank.shifted(start.0.into())) & *geometry.squares()
        };
        Squares::Fixed(Box::new(PerSide::from_fn(seen_by)))
    }

    pub(super) fn anywhere(&self) -> Squares {
        Squares::Fixed(Box::new(PerSide([*self.geometry.squares(); 2])))
    }

    pub(super) fn off_board(&self, span: Span) -> Diagnostic {
        let message = format!("{} is not on this board", self.written(span));
        let Some(board) = self.board else { return Diagnostic::new(Code::OffBoard, span, message) };
        let last_file = char::from(b'a' + self.geometry.files() - 1);
        let size = format!("the board has files a to {last_file} and ranks 1 to {}", self.geometry.ranks());
        if board.file < span.file {
            let fault = Diagnostic::new(Code::OffBoard, board, message).also(span, "this is inherited");
            fault.help(format!("{size}. Declare that zone, piece or rule anew, or `remove` it"))
        } else {
            Diagnostic::new(Code::OffBoard, span, message).help(size)
        }
    }

    pub(super) fn combined(&mut self, left: &'a Expr, infix: Infix, right: &'a Expr) -> Option<Squares> {
        let (a, b) = (self.squares(left), self.squares(right));
        Some(match (a?, infix, b?) {
            (Squares::Fixed(a), _, Squares::Fixed(b)) => {
                Squares::Fixed(Box::new(PerSide::from_fn(|side| match infix {
                    Infix::Both => a[side] & b[side],
                    Infix::Either => a[side] | b[side],
                    _ => a[side] & !b[side],
                })))
            }
            (Squares::Kinds(a), Infix::Either, Squares::Kinds(b)) => Squares::Kinds(a.iter().chain(b.iter()).collect()),
            (a, Infix::Both, b) => Squares::Both(a.into(), b.into()),
            (a, Infix::Either, b) => Squares::Either(a.into(), b.into()),
            (a, _, b) => Squares::Except(a.into(), b.into()),
        })
    }

    pub(super) fn choice(
        &mut self,
        then: &'a Expr,
        condition: &'a Expr,
        otherwise: &'a Option<Expr>,
    ) -> Option<Squares> {
        let (then, condition) = (self.squares(then), self.condition(condition));
        let otherwise = otherwise.as_ref().map_or(Some(nowhere()), |otherwise| self.squares(otherwise));
        Some(when(condition?, then?, otherwise?))
    }

    pub(super) fn reach(&mut self, patterns: &'a [Word], from: &'a Expr, whole: &Expr) -> Option<Squares> {
        self.permit(Reads::BOARD, whole.span)?;
        let (pattern, from) = (self.pattern(patterns), self.squares(from));
        Some(Squares::Reach(from?.into(), pattern?))
    }

    /// `friend` or `enemy` before pieces, a counter, or `in check` and its like.
    pub(super) fn owned(&mut self, whose: Whose, operand: &'a Expr, whole: &Expr) -> Option<Value> {
        Some(match self.value(operand)? {
            Value::Squares(set) if set.reads().contains(Reads::BOARD) || set.reads().contains(Reads::VICTIMS) => {
                Value::Squares(Squares::Both(Squares::Side(whose).into(), set.into()))
            }
            Value::Number(Number::Counter(Whose::Friend, id)) => Value::Number(Number::Counter(whose, id)),
            Value::Condition(Condition::InCheck(Whose::Friend)) => Value::Condition(Condition::InCheck(whose)),
            Value::Condition(Condition::Checkmated(Whose::Friend)) => Value::Condition(Condition::Checkmated(whose)),
            Value::Condition(Condition::Stalemated(Whose::Friend)) => Value::Condition(Condition::Stalemated(whose)),
            Value::Squares(_) => {
                let (side, set) = (if whose == Whose::Friend { "friend" } else { "enemy" }, self.written(operand.span));
                let fault = Diagnostic::new(
                    Code::WrongType,
                    whole.span,
                    format!("`{side}` goes before pieces, and {set} is a place"),
                );
                return self.fail(fault.help(format!(
                    "`{side} & …` is that side's pieces there. Places are seen from your own side, so the opponent's \
                     first rank is `last rank`"
                )));
            }
            other => return self.mismatch(operand, &other, Type::Squares),
        })
    }

    /// The kinds of piece that an expression such as `Rook | Queen` names.
    pub(super) fn kinds(&mut self, expr: &'a Expr) -> Option<KindSet> {
        fn gather(squares: &Squares) -> Option<KindSet> {
            match unnamed(squares) {
                Squares::Kinds(kinds) => Some(kinds.clone()),
                Squares::Either(a, b) => Some(gather(a)?.iter().chain(gather(b)?.iter()).collect()),
                _ => None,
            }
        }
        gather(&self.at(Place::ANYWHERE, |this| this.squares(expr))?).or_else(|| {
            let fault = Diagnostic::new(Code::WrongType, expr.span, "only the names of pieces can follow `held`");
            self.fail(fault.help("for example: `count held (Rook | Queen)`"))
        })
    }

    /// White's squares of a set that reads nothing.
    pub(super) fn plain_squares(&mut self, expr: &'a Expr) -> Option<SquareSet> {
        fn gather(squares: &Squares) -> Option<SquareSet> {
            match unnamed(squares) {
                Squares::Fixed(set) => Some(set[Side::White]),
                Squares::Both(a, b) => Some(gather(a)? & gather(b)?),
                Squares::Either(a, b) => Some(gather(a)? | gather(b)?),
                Squares::Except(a, b) => Some(gather(a)? & !gather(b)?),
                _ => None,
            }
        }
        gather(&self.squares(expr)?).or_else(|| {
            let fault = Diagnostic::new(Code::BadShuffle, expr.span, "the squares to shuffle must be named outright");
            self.fail(fault.help("for example: `shuffle rank 1` or `shuffle b1..c1 | f1..g1`"))
        })
    }
}

pub(super) fn when(condition: Condition, then: Squares, otherwise: Squares) -> Squares {
    match (&condition, unnamed(&then), unnamed(&otherwise)) {
        (&Condition::Plays(player), Squares::Fixed(a), Squares::Fixed(b)) => {
            Squares::Fixed(Box::new(PerSide::from_fn(|side| if side == player { a[side] } else { b[side] })))
        }
        _ => Squares::When(condition.into(), then.into(), otherwise.into()),
    }
}
