//! Goals that cannot be reached, and games that cannot be won.

use super::Survey;
use super::bounds::Known;
use super::ranges::Ranges;
use crate::board::Side;
use crate::diagnostic::{Code, Diagnostic, FileId};
use crate::ir::{Condition, Ending, Reads, Verdict};
use crate::syntax::MAX_FAULTS;

impl Survey<'_> {
    pub(super) fn endings(&mut self, ranges: Option<&Ranges>) {
        let game = self.game;
        let ranges = ranges.map(|ranges| &ranges.squares[..]);
        let may_happen = |ending: &&Ending| {
            Side::BOTH.into_iter().any(|side| Known { game, side, ends: None, ranges }.may_hold(&ending.condition))
        };
        let (possible, impossible): (Vec<&Ending>, Vec<&Ending>) = game.rules.endings.iter().partition(may_happen);
        let own: Vec<_> = impossible.into_iter().filter(|ending| ending.span.file == FileId::default()).collect();
        let lacks_royals =
            |ending: &Ending| game.facts.royals.is_empty() && ending.condition.reads().contains(Reads::ATTACKS);
        for ending in &own {
            let help = match lacks_royals(ending) {
                true => "only a royal piece can be in check: add the line `royal` to one",
                false => "no piece can get where the condition needs it. Squares are seen from each side's own end",
            };
            self.warn(None, Diagnostic::new(Code::UnreachableGoal, ending.span, "this can never happen").help(help));
        }

        let decisive: Vec<_> = possible.iter().filter(|ending| ending.verdict != Verdict::Draw).collect();
        if decisive.is_empty() && own.is_empty() {
            let help = match game.rules.endings.iter().any(lacks_royals) {
                true => "no piece is `royal`, so there is no checkmate: add an ending such as `lose if no friend`",
                false => "add an ending, such as `rules { lose if checkmated }`",
            };
            self.warn(None, Diagnostic::new(Code::NoEnding, self.draft.top(), "nobody can win this game").help(help));
        }

        let is_new_kind = |goal: &Ending| {
            !matches!(goal.condition, Condition::Checkmated(_)) && !goal.condition.reads().contains(Reads::REPETITION)
        };
        for draw in possible.iter().filter(|ending| ending.lack_of_material).take(MAX_FAULTS) {
            if let Some(goal) = decisive.iter().find(|goal| goal.span.file < draw.span.file && is_new_kind(goal)) {
                let message = "an inherited rule may call the game drawn while it can still be won this way";
                let block = self.draft.rules().find(|block| block.lines.iter().any(|line| line.span == draw.span));
                let help =
                    block.and_then(|block| block.name).map(|name| format!("drop that rule: `remove {}`", name.text));
                let warning = Diagnostic::new(Code::InheritedDraw, goal.span, message);
                self.warn(None, warning.also(draw.span, "this knows nothing of the new ending").maybe_help(help));
            }
        }
    }
}
