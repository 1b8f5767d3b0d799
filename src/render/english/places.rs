//! Words for any set of squares.

use super::Voice;
use super::grammar::counted;
use super::leaps::{is_every_step, offsets};
use super::regions::{by_side, own_ranks, region};
use super::who::Who;
use crate::board::Bits;
use crate::ir::{Leaps, Offset, Squares};

/// A set of squares in two grammatical forms.
pub(super) struct Place {
    /// "the last rank", "a square next to its destination"
    pub noun: String,
    /// "on the last rank", "next to its destination"
    pub at: String,
}

impl Place {
    fn on(noun: impl Into<String>) -> Place {
        let noun = noun.into();
        Place { at: format!("on {noun}"), noun }
    }

    fn lying(at: String) -> Place {
        Place { noun: format!("a square {at}"), at }
    }

    fn followed_by(self, rest: &str) -> Place {
        Place { noun: self.noun + rest, at: self.at + rest }
    }
}

impl Voice<'_> {
    pub(super) fn place(self, set: &Squares) -> Place {
        if let Some((who, place)) = Who::and_where(set) {
            return Place::on(self.someone(&who) + &self.standing(place.as_ref()));
        }
        let noun = |set: &Squares| self.place(set).noun;
        let its = if self.of_piece { "its" } else { "the" };
        match set {
            Squares::Fixed(sets) if self.white_only => Place::on(by_side(sets, &self.game.geometry).0),
            Squares::Fixed(sets) => Place::on(region(sets, &self.game.geometry)),
            Squares::Named(name, inner) => self.zone(name, inner),
            Squares::Empty => Place::on("an empty square"),
            Squares::Side(_) | Squares::Kinds(_) | Squares::Promoted => Place::on("no square"),
            Squares::From => Place::on(format!("{its} starting square")),
            Squares::To => Place::on(format!("{its} destination")),
            Squares::Path => Place::lying(format!("on {its} path")),
            Squares::Victims => Place::on("a victim's square"),
            Squares::Shift(base, offset) => Place::lying(self.shifted(base, offset)),
            Squares::Spread(base, leaps) if is_every_step(&leaps.vectors) => {
                Place::lying(format!("next to {}", noun(base)))
            }
            Squares::Spread(base, leaps) => {
                let way = self.leaps(leaps);
                let is_beside = way.ends_with("the left") || way.ends_with("the right");
                Place::lying(format!("{way} {} {}", if is_beside { "of" } else { "from" }, noun(base)))
            }
            Squares::Reach(base, pattern) => Place::lying(format!(
                "within reach of something that {} from {}",
                self.pattern(pattern).join(", or "),
                noun(base)
            )),
            Squares::Run(base, offset, over) => {
                let row = format!("the unbroken row of squares {}", self.place(over).at);
                Place::on(format!("{row} that starts {}", self.shifted(base, offset)))
            }
            Squares::FirstOf(base) => Place::on(format!("the first square from a1 that is {}", self.place(base).at)),
            Squares::FileOf(base) => Place::lying(format!("on the same file as {}", noun(base))),
            Squares::RankOf(base) => Place::lying(format!("on the same rank as {}", noun(base))),
            Squares::ColourOf(base) => Place::lying(format!("on the same colour as {}", noun(base))),
            Squares::AttackedBy(attackers) => {
                Place::on(format!("a square attacked by {}", self.standing_on(attackers)))
            }
            Squares::Both(a, b) if **b == Squares::Empty => Place::on(format!("an empty square {}", self.place(a).at)),
            Squares::Both(a, b) if **a == Squares::Empty => Place::on(format!("an empty square {}", self.place(b).at)),
            Squares::Both(a, b) => Place::lying(format!("{} and {}", self.place(a).at, self.place(b).at)),
            Squares::Either(a, b) => {
                let (a, b) = (self.place(a), self.place(b));
                Place { noun: format!("{} or {}", a.noun, b.noun), at: format!("{} or {}", a.at, b.at) }
            }
            Squares::Except(a, b) if self.is_anywhere(a) && **b == Squares::Empty => Place::on("a piece"),
            Squares::Except(a, b) => self.place(a).followed_by(&format!(" (but not {})", self.place(b).at)),
            Squares::When(condition, then, otherwise) => {
                let otherwise =
                    if is_nowhere(otherwise) { String::new() } else { format!("; otherwise {}", noun(otherwise)) };
                self.place(then).followed_by(&format!(" (if {}{otherwise})", self.condition(condition)))
            }
            Squares::After(inner) => self.place(inner).followed_by(" after the move"),
            Squares::Previous(id) => match &self.game.rules.memories[usize::from(id.0)] {
                Squares::From => Place::on("the square where the last move began"),
                Squares::To => Place::on("the square where the last move ended"),
                memory => Voice { of_piece: false, ..self }
                    .place(memory)
                    .followed_by(" (as of the last move, for its player)"),
            },
        }
    }

    /// "an enemy Pawn", or "a piece on the last rank"
    pub(super) fn standing_on(self, set: &Squares) -> String {
        match (set, Who::and_where(set)) {
            (Squares::From, _) => self.mover().to_string(),
            (_, Some((who, place))) => self.someone(&who) + &self.standing(place.as_ref()),
            (Squares::Either(a, b), None) if Who::of(a).or(Who::of(b)).is_some() => {
                format!("{} or {}", self.standing_on(a), self.standing_on(b))
            }
            (Squares::Except(a, b), None) if Who::of(a).is_some() => {
                format!("{} that is not {}", self.standing_on(a), self.place(b).at)
            }
            (_, None) => format!("a piece {}", self.place(set).at),
        }
    }

    /// The pieces of a set that an effect on `whom` acts on: "any enemy piece next to its destination".
    pub(super) fn targets(self, set: &Squares, whom: &Who) -> String {
        let narrowed = Who::and_where(set).and_then(|(who, place)| Some((whom.clone().and(who)?, place)));
        match (set, narrowed) {
            (_, Some((who, place))) => format!("any {}{}", self.noun(&who), self.standing(place.as_ref())),
            (Squares::After(inner), _) => format!("{} after the move", self.targets(inner, whom)),
            (Squares::Either(a, b), _) => format!("{}, and {}", self.targets(a, whom), self.targets(b, whom)),
            (Squares::Except(a, b), _)
                if let Some(who) = Who::of(b).and_then(|spared| whom.clone().without(spared)) =>
            {
                self.targets(a, &who)
            }
            (Squares::To, _) if *whom == Who::default() => {
                if self.of_piece { "itself" } else { self.mover() }.to_string()
            }
            _ => format!("any {} {}", self.noun(whom), self.place(set).at),
        }
    }

    /// " on the last rank", or nothing.
    pub(super) fn standing(self, place: Option<&Squares>) -> String {
        place.map(|place| format!(" {}", self.place(place).at)).unwrap_or_default()
    }

    pub(super) fn leaps(self, leaps: &Leaps) -> String {
        offsets(&leaps.vectors, &self.game.geometry).unwrap_or_else(|| format!("one {} move", leaps.text))
    }

    pub(super) fn is_anywhere(self, set: &Squares) -> bool {
        matches!(set, Squares::Fixed(sets) if sets.0.iter().all(|set| set == self.game.geometry.squares()))
    }

    /// A zone keeps its name only where that says more than its squares do.
    fn zone(self, name: &str, inner: &Squares) -> Place {
        match inner {
            Squares::Fixed(sets) if own_ranks(sets, &self.game.geometry).is_none() => {
                let (white, black) = by_side(sets, &self.game.geometry);
                let black = black.map(|squares| format!("; for Black, {squares}")).unwrap_or_default();
                let noun = format!("the {} ({white}{black})", name.replace('_', " "));
                Place { at: format!("in {noun}"), noun }
            }
            _ => self.place(inner),
        }
    }

    fn shifted(self, base: &Squares, offset: &Offset) -> String {
        let (times, unit) = unscaled(offset);
        let steps = counted(times.abs(), "step");
        let far = match times.abs() {
            1 => "as far".to_string(),
            times => format!("{} as far", counted(times, "time")),
        };
        let past = if times < 0 { "behind" } else { "beyond" };
        let origin = || self.place(base).noun;
        match unit {
            Offset::Step => format!("{steps} {past} {}", origin()),
            Offset::Variable(depth) => {
                let way = ["that way", "the second way"].get(usize::from(*depth)).unwrap_or(&"a further way");
                format!("{steps} {}{way} from {}", if times < 0 { "against " } else { "" }, origin())
            }
            Offset::Between(a, b) if (&**a, &**b) == (&Squares::From, &Squares::To) => {
                format!("{far} {past} {} as {} travelled", origin(), self.mover())
            }
            Offset::Between(a, b) if (&**a, &**b) == (&Squares::To, &Squares::From) => {
                self.shifted(base, &scaled(&Offset::Between(b.clone(), a.clone()), -times))
            }
            Offset::Between(a, b) => {
                format!("{far} {past} {} as {} lies beyond {}", origin(), self.place(b).noun, self.place(a).noun)
            }
            Offset::Sum(a, b) => {
                self.shifted(&Squares::Shift(Box::new(base.clone()), scaled(a, times)), &scaled(b, times))
            }
            Offset::Scaled(..) => unreachable!("`unscaled` removes every factor"),
        }
    }
}

fn unscaled(offset: &Offset) -> (i16, &Offset) {
    match offset {
        Offset::Scaled(inner, factor) => {
            let (times, unit) = unscaled(inner);
            (times.saturating_mul(*factor).max(-i16::MAX), unit)
        }
        unit => (1, unit),
    }
}

fn scaled(offset: &Offset, times: i16) -> Offset {
    Offset::Scaled(Box::new(offset.clone()), times)
}

pub(super) fn is_nowhere(set: &Squares) -> bool {
    matches!(set, Squares::Fixed(sets) if sets.0.iter().all(|set| set.is_empty()))
}
