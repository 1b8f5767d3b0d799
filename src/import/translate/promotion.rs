//! A piece's `promote` lines, and the `forbid` lines for where it may not stay as it is.

use super::army::Kind;
use super::phrases::{Line, all_of, only_if};
use super::zones::BOTH_SIDES;
use super::{Outcome, Translator, lacks_if};
use crate::board::{PerSide, Side};
use crate::import::source::piece_type::Type;
use crate::import::source::region::Region;
use crate::import::source::start::Form;

/// Some things that a piece can become, and when.
struct Offer {
    choices: Vec<Form>,
    condition: String,
    is_forced: bool,
    has_limits: bool,
}

impl Translator<'_> {
    pub(super) fn promotion_lines(&mut self, kind: &Kind) -> Outcome<Vec<String>> {
        self.for_sides(kind.sides, |this, side| this.promotion_lines_for(kind, side))
    }

    fn promotion_lines_for(&mut self, kind: &Kind, side: Side) -> Outcome<Vec<Line>> {
        if kind.gait.is_immobile() {
            return Ok(Vec::new());
        }
        let (game, zone) = (self.game, self.game.promotion_region[side]);
        let offers = self.offers(kind, side)?;
        let exceptions = self.moves_that_never_promote(kind, side)?;
        // Where it has to promote, since it could not move on. Elsewhere it may not go there at all.
        let reached = self.dead_squares(kind, side) & game.mobility_of(kind.form.is)[side];
        let always_promotes = offers.iter().any(|offer| offer.is_forced && !offer.condition.contains("victims"));
        let mut dead = if always_promotes { reached & !zone } else { reached };
        let mut lines = Vec::new();
        for offer in &offers {
            let condition = all_of([&offer.condition, &exceptions]);
            let always_has_choice = self.always_has_choice(offer, side);
            lines.extend(self.offer_lines(offer, side, offer.is_forced && always_has_choice, &condition));
            if offer.is_forced && !always_has_choice && (offer.choices.is_empty() || self.is_pawn_offer(offer)) {
                lines.push(self.must_promote(kind, &condition, !offer.choices.is_empty()));
            } else if offer.is_forced && !always_has_choice {
                // At its limit, a piece that promotes as in shogi simply stays as it is.
                lines.truncate(lines.len() - offer.choices.len());
                lines.extend(self.offer_lines(offer, side, true, &condition));
            }
            if dead.meets(zone) && always_has_choice && !offer.condition.contains("victims") {
                let condition = all_of([&format!("to in {}", self.squares(dead & zone, side)), &exceptions]);
                lines.extend(self.offer_lines(offer, side, true, &condition));
                dead = dead & !zone;
            }
        }
        if !dead.is_empty() {
            let condition = all_of([&format!("to in {}", self.squares(dead, side)), &exceptions]);
            lines.push(self.must_promote(kind, &condition, !offers.is_empty()));
        }
        Ok(lines)
    }

    fn offers(&mut self, kind: &Kind, side: Side) -> Outcome<Vec<Offer>> {
        let (game, army, piece) = (self.game, self.army, kind.form.is);
        let mut offers = Vec::new();
        if army.is_promoting_pawn(side, piece) {
            let choices = army.kinds.iter().map(|kind| kind.form);
            let choices: Vec<Form> =
                choices.filter(|it| it.was.is_none() && game.promotion_choices[side].contains(&it.is)).collect();
            lacks_if(game.demotion && !choices.is_empty(), "pieceDemotion", "demotion in a game where pawns promote")?;
            let condition = self.within("to", "promotion_zone", game.promotion_region, BOTH_SIDES);
            offers.push(Offer { choices, condition, is_forced: game.pawns_must_promote, has_limits: true });
        }
        let on_capture = only_if(game.promotion_on_capture, "any victims");
        for form in army.promoted(side, piece).into_iter().chain(army.demoted(side, kind.form)) {
            let is_chained = kind.form.was.is_some() && form.was.is_some();
            lacks_if(is_chained, "promotedPieceType", "a promoted piece that promotes again")?;
            let offer = if piece == Type::PAWN {
                // A chess pawn has one rule for both ways of promoting.
                let condition = all_of([&offers[0].condition, &on_capture]);
                Offer { choices: vec![form], condition, is_forced: game.pawns_must_promote, has_limits: false }
            } else {
                let condition = all_of([&self.touches_camp(), &on_capture]);
                let is_forced = game.pieces_must_promote;
                Offer { choices: vec![form], condition, is_forced, has_limits: form.was.is_some() }
            };
            offers.push(offer);
        }
        if let [pawn, piece] = offers.as_slice()
            && pawn.choices.is_empty()
            && self.always_has_choice(piece, side)
            && !game.promotion_on_capture
            && (piece.is_forced || !pawn.is_forced)
        {
            offers.remove(0);
        }
        offers.retain(|offer| offer.is_forced || !offer.choices.is_empty());
        Ok(offers)
    }

    fn touches_camp(&mut self) -> String {
        let regions = self.game.promotion_region;
        if regions.0.iter().all(|region| region.covers(self.start.board)) {
            return String::new();
        }
        let camp = self.zone("enemy_camp", regions, BOTH_SIDES);
        self.declare("condition", "in_camp", &format!("from in {camp} or to in {camp}"))
    }

    /// The condition that a move is neither a pass nor a capture en passant, as far as it could be either.
    fn moves_that_never_promote(&self, kind: &Kind, side: Side) -> Outcome<String> {
        let zone = self.game.promotion_region[side];
        let landings = self.passages(!side) & self.game.en_passant_region[side];
        let is_near = if kind.form.is != Type::PAWN && self.army.promoted(side, kind.form.is).is_some() {
            !Region::NOWHERE
        } else {
            zone
        };
        let takes_there = landings.meets(is_near) && !self.en_passant_strides(kind, side)?.is_empty();
        let can_stay_there = !(kind.form.is == Type::PAWN && self.game.pawns_must_promote) || self.army.has_hands();
        let starts_there = self.start.squares_of(side, |piece| piece == kind.form.is).meets(zone);
        let passes_there = self.passes_with(kind, side) && (can_stay_there || starts_there);
        Ok(all_of([only_if(takes_there, "no (victims except to)"), only_if(passes_there, "not to in from")]))
    }

    fn is_pawn_offer(&self, offer: &Offer) -> bool {
        offer.choices.iter().all(|choice| choice.was.is_none())
    }

    fn limit(&self, offer: &Offer, choice: Form) -> Option<u16> {
        self.game.promotion_limits.get(&choice.is).copied().filter(|&limit| limit > 0 && offer.has_limits)
    }

    /// Whether the limit on a choice is the number that the side starts with, so that `lost` says it.
    fn is_limited_to_start(&self, offer: &Offer, choice: Form, side: Side) -> bool {
        let at_start = self.start.squares_of(side, |piece| piece == choice.is).places().count();
        self.limit(offer, choice).map(usize::from) == Some(at_start) && self.army.of_type(choice.is).count() == 1
    }

    /// Whether a forced line for each choice is enough to force the piece.
    fn always_has_choice(&self, offer: &Offer, side: Side) -> bool {
        let is_lost = |choice: Form| choice.was.is_none() && self.is_limited_to_start(offer, choice, side);
        offer.choices.iter().any(|&choice| self.limit(offer, choice).is_none() || is_lost(choice))
    }

    fn offer_lines(&self, offer: &Offer, side: Side, is_forced: bool, condition: &str) -> Vec<Line> {
        let line = |&choice: &Form| {
            let is_lost = choice.was.is_none() && self.is_limited_to_start(offer, choice, side);
            let (may, lost) = (only_if(!is_forced, "may "), only_if(is_lost, "lost "));
            let limit = self.limit(offer, choice).filter(|_| !is_lost);
            let has_room = limit.map(|limit| format!("count friend {} < {limit}", self.army.set_of(choice.is)));
            let line = Line::new(format!("{may}promote to {lost}{}", self.army.name(choice)));
            line.when(condition).when(has_room.unwrap_or_default())
        };
        offer.choices.iter().map(line).collect()
    }

    fn must_promote(&self, kind: &Kind, condition: &str, can_promote: bool) -> Line {
        let lands =
            |held: &Kind| held.is_droppable() && (held.form == kind.form || Some(held.form.is) == kind.form.was);
        Line::new("forbid")
            .when(condition)
            .when(only_if(can_promote || self.army.promoted(Side::White, kind.form.is).is_some(), "not promoting"))
            .when(only_if(self.army.kinds.iter().any(lands), "not dropping"))
    }

    /// Refuses a game in which a captured piece that was a pawn would go to hand as some other kind.
    pub(super) fn check_pawns_in_hand(&self) -> Outcome<()> {
        let pawns = PerSide::from_fn(|side| {
            let promotes = |kind: &&Kind| kind.sides[side] && self.army.is_promoting_pawn(side, kind.form.is);
            let has_choices = !self.game.promotion_choices[side].is_empty();
            self.army.kinds.iter().filter(promotes).filter(|_| has_choices).map(|kind| kind.form).collect::<Vec<_>>()
        });
        let is_main = |&form: &Form| self.game.main_pawn.0.iter().all(|&main| main.map(Form::plain) == Some(form));
        let is_odd = self.army.demotes_in_hand() && !pawns.0.iter().flatten().all(is_main);
        lacks_if(is_odd, "capturesToHand", "taking promoted pawns in hand, where several kinds of pawn promote")
    }
}
