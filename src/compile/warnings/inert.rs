//! Lines and effects that can never do anything.

use super::Survey;
use super::bounds::Known;
use super::ranges::is_loose;
use crate::board::{Side, Wrap};
use crate::compile::roster::Sketch;
use crate::diagnostic::{Code, Diagnostic, FileId, Span, quoted};
use crate::ir::{Condition, Effect, Hands, Landing, MoveLine, Pattern, Squares, Way, Whose};
use crate::syntax::tree::{self, Action, Expr, ExprKind, Line, PieceKind, StatementKind};

const EMPTY_BRACES: &str = "its braces are empty";

fn inert(span: Span, cause: &str) -> Diagnostic {
    Diagnostic::new(Code::AddsNothing, span, format!("this adds nothing: {cause}"))
}

fn is_word(expr: &Expr, text: &str) -> bool {
    matches!(&*expr.kind, ExprKind::Word(word) if word.text == text)
}

fn has_landing(pattern: &Pattern, modes: Landing) -> bool {
    pattern.legs.iter().any(|leg| leg.landing.intersects(modes))
}

impl Survey<'_> {
    pub(super) fn inert_lines(&mut self) {
        let (draft, game) = (self.draft, self.game);
        draft.chain[0].statements.iter().for_each(|statement| self.empty_statement(statement));
        for piece in draft.roster.slots().map(|slot| draft.roster.now(slot)) {
            for line in piece.lines.iter().map(|it| it.line).filter(|line| line.span.file == FileId::default()) {
                self.piece_line(piece, line);
            }
        }
        for piece in &game.pieces {
            for written in piece.moves.chunk_by(|a, b| a.span == b.span) {
                let span = written[0].span;
                if span.file == FileId::default() && written.iter().all(|line| self.rules_out(line, &line.condition)) {
                    let help =
                        "with `m` a pattern ends on empty squares, with `c` on enemies, and with neither on both";
                    let warning = inert(span, "no move of its pattern meets its condition").help(help);
                    self.warn(Some(&piece.name), warning);
                }
            }
        }
        for rule in game.rules.forbids.iter().filter(|rule| rule.span.file == FileId::default()) {
            let may_hold = |side| Known { game, side, ends: None, ranges: None }.may_hold(&rule.condition);
            if !Side::BOTH.into_iter().any(may_hold) {
                self.warn(None, inert(rule.span, "its condition can never hold"));
            }
        }
    }

    fn empty_statement(&mut self, statement: &tree::Statement) {
        let is_bare = statement.description.is_empty();
        let is_empty = match &statement.kind {
            StatementKind::Rules { name: None, lines } => is_bare && lines.is_empty(),
            StatementKind::Change { edits, .. } => is_bare && edits.is_empty(),
            StatementKind::Option { statements, .. } => statements.is_empty(),
            StatementKind::Test { lines, .. } => lines.is_empty(),
            _ => false,
        };
        if is_empty {
            self.warn(None, inert(statement.span, EMPTY_BRACES));
        }
    }

    fn piece_line(&mut self, piece: &Sketch, line: &Line<PieceKind>) {
        const GIVE_HANDS: &str = "add `rules { captures go to hand }`";
        // An option may bring what is lacking.
        let is_final = self.game.about.options.is_empty();
        let warning = match &line.kind {
            PieceKind::Aura { limits, lends, .. } if limits.is_empty() && lends.is_empty() => {
                inert(line.span, EMPTY_BRACES)
            }
            PieceKind::On(trigger) if trigger.effects.is_empty() => inert(line.span, EMPTY_BRACES),
            PieceKind::Drop { .. } if is_final && !self.game.facts.has_hands => {
                inert(line.span, "no piece ever comes into hand")
                    .help(format!("{GIVE_HANDS}, or give pieces in hand in `setup`, as `[Nn]` after the board"))
            }
            PieceKind::CapturedAs(_) if is_final && self.game.rules.hands == Hands::Discarded => {
                inert(line.span, "captured pieces leave the game").help(GIVE_HANDS)
            }
            PieceKind::Move(line) => {
                if let Some(warning) = line.effects.first().and_then(|effect| self.first_effect(effect, is_final)) {
                    self.warn(Some(&piece.name.text), warning);
                }
                return;
            }
            _ => return,
        };
        self.warn(Some(&piece.name.text), warning);
    }

    /// Later effects may find the board changed by earlier ones.
    fn first_effect(&self, effect: &tree::Effect, is_final: bool) -> Option<Diagnostic> {
        let (cause, help) = match &effect.action {
            Action::Capture(set) if (is_word(set, "to") || is_word(set, "from")) && !is_loose(self.game) => (
                "effects come after the landing, so no enemy is there",
                "a pattern without `m` captures where it lands. To take elsewhere, shift the square: `to + step`"
                    .into(),
            ),
            Action::Put { piece, on, .. } if is_word(on, "to") => (
                "`put` fills only empty squares, and the mover stands there",
                format!("to change the mover, write {}", quoted(&format!("become {}", piece.text))),
            ),
            Action::AllowEnPassant if is_final && !self.has_en_passant_capture() => {
                ("no piece captures en passant", "give a capture the letter `e`, as in `fceF`".into())
            }
            _ => return None,
        };
        Some(inert(effect.span, cause).help(help))
    }

    fn has_en_passant_capture(&self) -> bool {
        let mut lines = self.game.move_lines();
        lines.any(|line| matches!(&line.way, Way::Pattern(pattern) if has_landing(pattern, Landing::EN_PASSANT)))
    }

    /// Whether the line's pattern never ends on what the condition wants, or never takes anything.
    fn rules_out(&self, line: &MoveLine, condition: &Condition) -> bool {
        let Way::Pattern(pattern) = &line.way else { return false };
        match condition {
            Condition::Named(_, inner) => self.rules_out(line, inner),
            Condition::And(parts) => parts.iter().any(|part| self.rules_out(line, part)),
            Condition::Any(Squares::Victims) | Condition::In(Squares::Victims, _) => {
                !has_landing(pattern, Landing::TAKE | Landing::EN_PASSANT) && !self.game.has_effect(Effect::can_capture)
            }
            Condition::In(Squares::To, set) => {
                // A piece that comes back to its start ends on a friend.
                let may_return = pattern.legs.iter().any(|leg| !leg.next.is_empty() || leg.wrap != Wrap::None)
                    || self.game.geometry.wrap() != Wrap::None;
                let never_ends_on = |set: &Squares| match set {
                    Squares::Empty => !may_return && !has_landing(pattern, Landing::EMPTY | Landing::EN_PASSANT),
                    Squares::Side(Whose::Enemy) => !has_landing(pattern, Landing::TAKE_ENEMY),
                    Squares::Side(Whose::Friend) => !may_return && !has_landing(pattern, Landing::TAKE_FRIEND),
                    Squares::Kinds(_) => !may_return && !has_landing(pattern, Landing::TAKE),
                    _ => false,
                };
                set.lies_within(&never_ends_on)
            }
            _ => false,
        }
    }
}
