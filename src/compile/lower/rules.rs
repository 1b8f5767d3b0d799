//! `rules` blocks, and the shuffle.

use std::cmp::Reverse;

use super::Lowering;
use super::place::Place;
use crate::analysis::Deeds;
use crate::diagnostic::Span;
use crate::ir::{
    Compulsion, Condition, Control, Ending, Forbid, Hands, KindSet, Number, NumberNode, Shuffle, Squares, SquaresNode,
    Trigger, Verdict,
};
use crate::syntax::tree::{self, Expr, Line, Reason, RuleKind, StatementKind};

impl<'a> Lowering<'a> {
    pub(super) fn rules_blocks(&mut self) {
        let mut endings = Vec::new();
        for block in self.draft.rules() {
            for line in block.lines {
                self.rule(line);
            }
            endings.extend(self.rules.endings.drain(..).map(|ending| (Reverse(block.seniority), ending)));
        }
        // A requirement judges the whole move, so it comes after all that the other rules do.
        self.rules.triggers.sort_by_key(|rule| Deeds::of(&rule.effects) == Deeds::REFUSE);
        endings.sort_by_key(|(order, _)| *order);
        self.rules.endings = endings.into_iter().map(|(_, ending)| ending).collect();
    }

    fn rule(&mut self, line: &'a Line<RuleKind>) -> Option<()> {
        let span = line.span;
        let compel = |this: &mut Self, score: Number| this.rules.compulsions.push(Compulsion { score, span });
        match &line.kind {
            RuleKind::Ending { verdict, reason, condition: written } => {
                self.mentioned.clear();
                let condition = self.whole(Place::ENDING, written, Self::condition)?;
                let lack_of_material = matches!(reason, Reason::LackOfMaterial);
                let condition = if lack_of_material { self.without_changed_pieces(condition, span) } else { condition };
                let ending = Ending {
                    verdict: match verdict {
                        tree::Verdict::Win => Verdict::Win,
                        tree::Verdict::Lose => Verdict::Lose,
                        tree::Verdict::Draw => Verdict::Draw,
                    },
                    reason: if let Reason::Given(words) = reason { Some(words.text.clone()) } else { None },
                    written: self.on_one_line(written),
                    condition,
                    description: line.description.clone(),
                    lack_of_material,
                    span,
                };
                self.rules.endings.push(ending);
            }
            RuleKind::Forbid(condition) => {
                let condition = self.whole(Place::FORBID, condition, Self::condition)?;
                self.rules.forbids.push(Forbid { movers: None, condition, span });
            }
            RuleKind::CompelIf(condition) => {
                let condition = self.whole(Place::COMPEL, condition, Self::condition)?;
                compel(self, NumberNode::Holds(condition).into());
            }
            RuleKind::CompelMost(number, condition) => {
                let (number, condition) =
                    (self.whole(Place::COMPEL, number, Self::number), self.guard(Place::COMPEL, condition)?);
                let least = NumberNode::Constant(i32::MIN).into();
                compel(
                    self,
                    if condition.is_always() { number? } else { NumberNode::When(condition, number?, least).into() },
                );
            }
            RuleKind::Control(pieces, condition) => {
                let (pieces, condition) =
                    (self.whole(Place::CONTROL, pieces, Self::squares), self.guard(Place::CONTROL, condition)?);
                let pieces = if condition.is_always() {
                    pieces?
                } else {
                    SquaresNode::When(condition, pieces?, Squares::nowhere()).into()
                };
                self.rules.controls.push(Control { pieces, span });
            }
            RuleKind::MustCapture => compel(self, NumberNode::Holds(Squares::from(SquaresNode::Victims).any()).into()),
            RuleKind::On(trigger) | RuleKind::Require(trigger) => {
                let trigger = self.trigger(trigger, None, span)?;
                self.rules.triggers.push(trigger);
            }
            RuleKind::Hands { unchanged } => {
                self.rules.hands = if *unchanged { Hands::Unchanged } else { Hands::Demoted }
            }
            RuleKind::CheckNeedsAllRoyals => self.rules.check_needs_all_royals = true,
            RuleKind::Counter(_) | RuleKind::Reserve(_) => {}
        }
        Some(())
    }

    /// What was too little to win with when the ending at `span` was written may now be enough.
    fn without_changed_pieces(&self, condition: Condition, span: Span) -> Condition {
        // On hexagons or levels the same lines give a piece other powers. A bare royal piece still cannot win.
        let is_elsewhere = self.draft.shape.pictures.iter().any(|it| !it.is_rectangle() && it.span.file < span.file);
        let changed = self.mentioned.iter().filter(|&&slot| {
            let piece = self.draft.roster.now(slot);
            piece.moves_layer.inherits(span)
                || is_elsewhere && piece.lines.iter().all(|it| it.line.kind.keyword() != "royal")
        });
        let kinds: KindSet = changed.map(|slot| self.ids[slot]).collect();
        if kinds.is_empty() {
            return condition;
        }
        (!Squares::from(SquaresNode::Kinds(kinds)).any()).and(condition)
    }

    pub(super) fn trigger(
        &mut self,
        trigger: &'a tree::Trigger,
        movers: Option<KindSet>,
        span: Span,
    ) -> Option<Trigger> {
        let effects = self.effects(Place::TRIGGER, &trigger.effects)?;
        Some(Trigger {
            movers,
            needs_victims: trigger.needs_victims,
            before_promotion: trigger.before_promotion,
            effects,
            span,
        })
    }

    fn on_one_line(&self, expression: &Expr) -> String {
        let lines = self.sources.written(expression.span).lines();
        let words = lines.flat_map(|line| line.split_whitespace().take_while(|word| !word.starts_with('#')));
        words.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn shuffle(&mut self) -> Option<Shuffle> {
        let statement = self.draft.shuffle?;
        let StatementKind::Shuffle { squares, condition } = &statement.kind else { return None };
        let squares = self.whole(Place::SHUFFLED, squares, Self::plain_squares);
        Some(Shuffle { condition: self.guard(Place::SHUFFLE, condition)?, squares: squares?, span: statement.span })
    }
}
