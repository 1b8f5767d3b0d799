//! Conditions, counts, and the words that look forward or back in time.

use super::Lowering;
use super::place::Place;
use super::squares::{nowhere, when};
use super::value::{Type, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Comparison, Condition, MemoryId, Number, Reads, Squares, Whose};
use crate::syntax::tree::{Expr, ExprKind, Infix, Prefix};

const MAX_MEMORIES: usize = 64;

/// Both conditions, with no needless wrapping.
pub(super) fn both(a: Condition, b: Condition) -> Condition {
    let parts = |condition| match condition {
        Condition::And(parts) => parts,
        Condition::Always(true) => Vec::new(),
        condition => vec![condition],
    };
    let mut all = parts(a);
    all.extend(parts(b));
    if all.len() > 1 { Condition::And(all) } else { all.pop().unwrap_or(Condition::Always(true)) }
}

fn either(a: Condition, b: Condition) -> Condition {
    let parts = |condition| match condition {
        Condition::Or(parts) => parts,
        condition => vec![condition],
    };
    let mut all = parts(a);
    all.extend(parts(b));
    Condition::Or(all)
}

/// Whose hand, and which pieces, if the expression is about a hand.
fn hand(expr: &Expr) -> Option<(Whose, &Option<Expr>)> {
    match &*expr.kind {
        ExprKind::Held(kinds) => Some((Whose::Friend, kinds)),
        ExprKind::Prefix(side @ (Prefix::Friend | Prefix::Enemy), inner) => match &*inner.kind {
            ExprKind::Held(kinds) => Some((if *side == Prefix::Enemy { Whose::Enemy } else { Whose::Friend }, kinds)),
            _ => None,
        },
        _ => None,
    }
}

impl<'a> Lowering<'a> {
    /// A condition with no parts.
    pub(super) fn asked(&mut self, condition: Condition, expr: &Expr) -> Option<Value> {
        self.permit(condition.reads(), expr.span).map(|()| Value::Condition(condition))
    }

    pub(super) fn relation(&mut self, left: &'a Expr, infix: Infix, right: &'a Expr) -> Option<Condition> {
        let comparison = match infix {
            Infix::And | Infix::Or => {
                let (a, b) = (self.condition(left), self.second_condition(left, right));
                return Some(if infix == Infix::And { both(a?, b?) } else { either(a?, b?) });
            }
            Infix::In => {
                let (a, b) = (self.squares(left), self.squares(right));
                return Some(Condition::In(a?, b?));
            }
            Infix::Equal => Comparison::Equal,
            Infix::Unequal => Comparison::Unequal,
            Infix::Less => Comparison::Less,
            Infix::AtMost => Comparison::AtMost,
            Infix::Greater => Comparison::Greater,
            _ => Comparison::AtLeast,
        };
        Some(Condition::Compare(self.number(left)?.into(), comparison, self.number(right)?.into()))
    }

    /// What follows `and` or `or`, where `to in Pawn or Rook` is a natural slip.
    fn second_condition(&mut self, first: &Expr, second: &'a Expr) -> Option<Condition> {
        match self.value(second)? {
            Value::Condition(condition) => Some(condition),
            set @ Value::Squares(_) if matches!(*first.kind, ExprKind::Infix(_, Infix::In, _)) => {
                let help = "`and` and `or` join conditions; `&` and `|` join sets, as in `to in (Pawn | Rook)`".into();
                self.fail(Diagnostic { help: Some(help), ..self.wrong_type(second, &set, Type::Condition) })
            }
            other => self.mismatch(second, &other, Type::Condition),
        }
    }

    pub(super) fn any(&mut self, operand: &'a Expr) -> Option<Condition> {
        if hand(operand).is_some() {
            return Some(Condition::Compare(
                self.count(operand)?.into(),
                Comparison::Greater,
                Number::Constant(0).into(),
            ));
        }
        match &*operand.kind {
            ExprKind::Infix(_, Infix::In, _) => self.condition(operand),
            _ => self.squares(operand).map(Condition::Any),
        }
    }

    pub(super) fn all(&mut self, operand: &'a Expr) -> Option<Condition> {
        let ExprKind::Infix(left, Infix::In, right) = &*operand.kind else {
            let fault = Diagnostic::new(Code::Syntax, operand.span, "`all` needs two sets, with `in` between them");
            return self.fail(fault.help("for example: `all friend in rank 8`"));
        };
        let (a, b) = (self.squares(left), self.squares(right));
        Some(Condition::AllIn(a?, b?))
    }

    pub(super) fn count(&mut self, operand: &'a Expr) -> Option<Number> {
        let Some((whose, kinds)) = hand(operand) else { return self.squares(operand).map(Number::Count) };
        self.permit(Reads::STATE, operand.span)?;
        Some(Number::Held(whose, kinds.as_ref().map_or(Some(None), |kinds| self.kinds(kinds).map(Some))?))
    }

    pub(super) fn after(&mut self, operand: &'a Expr, whole: &Expr) -> Option<Value> {
        self.permit(Reads::AFTER, whole.span.part(0.."after".len()))?;
        match self.value(operand)? {
            Value::Squares(set) => Some(Value::Squares(Squares::After(set.into()))),
            Value::Condition(condition) => Some(Value::Condition(Condition::After(condition.into()))),
            other => self.mismatch(operand, &other, Type::Condition),
        }
    }

    pub(super) fn previous(&mut self, operand: &'a Expr, whole: &Expr) -> Option<Value> {
        let (set, is_condition) = match self.apart(Place::PREVIOUS, |this| this.value(operand))? {
            Value::Squares(set) => (set, false),
            Value::Condition(condition) => (when(condition, Squares::To, nowhere()), true),
            other => return self.mismatch(operand, &other, Type::Condition),
        };
        self.permit_books(set.reads().contains(Reads::ATTACKS), whole.span)?;
        let index = self.memories.insert_full(set).0;
        if index >= MAX_MEMORIES {
            let message = format!("too many different uses of `previous`: the limit is {MAX_MEMORIES}");
            return (index == MAX_MEMORIES).then(|| self.fail(Diagnostic::new(Code::Limit, whole.span, message)))?;
        }
        let memory = Squares::Previous(MemoryId(index as u8));
        Some(if is_condition { Value::Condition(Condition::Any(memory)) } else { Value::Squares(memory) })
    }

    pub(super) fn can_move(&mut self, operand: &'a Expr, whole: &Expr) -> Option<Condition> {
        self.permit(Reads::REPLIES, whole.span)?;
        Some(Condition::CanMove(self.apart(Place::CAN_MOVE, |this| this.condition(operand))?.into()))
    }

    /// Lowers something that is about another move, and so sees no `for` variable.
    pub(super) fn apart<T>(&mut self, place: Place, lower: impl FnOnce(&mut Self) -> T) -> T {
        let variables = std::mem::take(&mut self.variables);
        let result = self.at(place, lower);
        self.variables = variables;
        result
    }
}
