//! Kings, and the pieces that `extinctionPseudoRoyal` treats like them.
//!
//! Fairy-Stockfish decides who is royal before a move and we after it, which matters where a move adds such a piece.

use super::army::Kind;
use super::phrases::only_if;
use super::{Outcome, Translator, lacks_if};
use crate::board::Side;
use crate::import::source::piece_type::Type;

const KEY: &str = "extinctionPseudoRoyal";

impl Translator<'_> {
    fn has_pseudo_royals(&self) -> bool {
        self.army.royals().any(|kind| kind.form.is != Type::KING)
    }

    /// Whether a side with several royal pieces is in check only when all are attacked.
    pub(super) fn has_duple_check(&self) -> bool {
        self.game.duple_check && self.army.royals().any(|kind| !self.army.is_always_royal(kind.form.is))
    }

    pub(super) fn check_royalty(&self) -> Outcome<()> {
        let (game, army) = (self.game, self.army);
        let has_royals = army.royals().next().is_some();
        lacks_if(army.has(Type::KING) && !army.is_always_royal(Type::KING), "king", "a side with several Kings")?;
        lacks_if(game.pseudo_royal && game.extinction_types.contains(&None), KEY, "`*` as a royal piece")?;
        lacks_if(has_royals && game.flipping.is_some(), "flipEnclosedPieces", "turning pieces where some are royal")?;
        let has_immunity = !game.mutually_immune.is_empty() || game.blast && !game.blast_immune.is_empty();
        let key = if game.mutually_immune.is_empty() { "blastImmuneTypes" } else { "mutuallyImmuneTypes" };
        lacks_if(has_royals && has_immunity, key, "immunity in a game with royal pieces")?;
        if game.blast && has_royals {
            let count = |side| army.royals().map(|kind| army.sources(side, kind.form.is).len()).sum::<usize>();
            let is_simple = !army.has(Type::KING) && Side::BOTH.into_iter().all(|side| count(side) <= 1);
            lacks_if(!is_simple, "blastOnCapture", "an explosion in a game with a `king`, or several royal pieces")?;
        }
        if self.has_duple_check() {
            let first = army.royals().next().map(|kind| kind.form.is);
            let is_simple = army.royals().all(|kind| Some(kind.form.is) == first && !kind.is_droppable());
            let what = "`dupleCheck` with royal pieces in hand, several kinds of them, or `extinctionPieceCount`";
            lacks_if(!is_simple || game.extinction_count > 0, "dupleCheck", what)?;
        }
        army.kinds.iter().try_for_each(|kind| self.check_succession(kind))
    }

    /// Refuses a promotion that makes or unmakes a royal piece in a way that no line can say.
    fn check_succession(&self, kind: &Kind) -> Outcome<()> {
        let army = self.army;
        for side in Side::BOTH.into_iter().filter(|&side| kind.sides[side]) {
            for next in army.successors(side, kind.form) {
                let is_exact = match (army.royal_limit(kind.form.is), army.royal_limit(next.is)) {
                    (None, None) => true,
                    (Some(_), _) => army.is_always_royal(kind.form.is) && army.is_always_royal(next.is),
                    (None, Some(_)) if next.was.is_none() && kind.form.was.is_none() => next.is != Type::KING,
                    (None, Some(most)) => self.start.squares_of(side, |it| it == next.is).places().count() >= most,
                };
                lacks_if(!is_exact, "promotedPieceType", "a promotion like this to or from a royal piece")?;
            }
        }
        Ok(())
    }

    pub(super) fn royal_lines(&self, kind: &Kind) -> Vec<String> {
        let piece = kind.form.is;
        let Some(most) = self.army.royal_limit(piece) else { return Vec::new() };
        let is_conditional = !self.army.is_always_royal(piece) && !self.has_duple_check();
        vec![format!("royal{}", only_if(is_conditional, format!(" if {}", self.are_few(piece, most))))]
    }

    fn are_few(&self, piece: Type, most: usize) -> String {
        format!("count friend {} {} {most}", self.army.set_of(piece), if most == 1 { "=" } else { "<=" })
    }

    /// A move that adds one more royal piece must still leave the others safe.
    pub(super) fn royalty_rules(&self) -> Vec<String> {
        let army = self.army;
        let mut rules = Vec::from_iter(self.has_duple_check().then(|| "check needs all royals".to_owned()));
        for kind in army.royals().filter(|kind| !army.is_always_royal(kind.form.is)) {
            let (piece, name) = (kind.form.is, &kind.name);
            let (set, few) = (army.set_of(piece), self.are_few(piece, army.royal_limit(piece).unwrap_or_default()));
            let is_exposed = match self.has_duple_check() {
                true => format!("all friend {set} in after (attacked)"),
                false => format!("{few} and friend {set} in after (attacked)"),
            };
            let can_promote = |base: Type| Side::BOTH.iter().any(|&side| army.promoted(side, base).is_some());
            let heirs = army.of_type(piece).filter(|heir| heir.form.was.is_some_and(can_promote));
            let heirs = heirs.map(|heir| heir.name.as_str()).collect::<Vec<_>>().join(" | ");
            let rule = format!("forbid if promoting and to in after ({heirs}) and {is_exposed}");
            if !heirs.is_empty() && !rules.contains(&rule) {
                rules.push(rule);
            }
            if kind.is_droppable() {
                rules.push(format!(
                    "forbid if dropping and to in after ({name}) and (to in after (attacked) or {is_exposed})"
                ));
            }
        }
        rules
    }

    /// The condition that a move checks the enemy King. Other royal pieces do not count.
    pub(super) fn gives_check(&self) -> Option<String> {
        self.army.has(Type::KING).then(|| match self.has_pseudo_royals() {
            true => format!("after (enemy {} in attacked by friend)", self.army.set_of(Type::KING)),
            false => "after (enemy in check)".to_owned(),
        })
    }

    pub(super) fn punishes_perpetual_check(&self) -> Outcome<bool> {
        let applies = self.game.perpetual_check_illegal && self.army.has(Type::KING);
        let what = "perpetual check in a game with both a `king` and other royal pieces";
        lacks_if(applies && self.has_pseudo_royals(), "perpetualCheckIllegal", what).map(|()| applies)
    }
}
