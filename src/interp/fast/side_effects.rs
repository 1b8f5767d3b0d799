//! What a move may do besides going from one square to another, and what that means for its legality.

use super::preconditions::demand;
use super::sieve_maker::SieveMaker;
use super::sketch::{Sketch, Sketcher};
use crate::analysis::{Deeds, Forecast, Removal};
use crate::board::{Bits, Side, Square, SquareSet};
use crate::interp::walk::Route;
use crate::ir::{Definition, Effect, Landing, LegId, MoveLine, PieceId, Reads, Squares, SquaresNode, Way, Whose};

/// How much can be said of a move without running its effects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    /// It has none.
    None,
    /// They cannot bear on whether the mover's side is in check, so it is as safe as the bare move.
    Harmless,
    /// They capture enemies, and do nothing else.
    Captures,
    /// They give the mover no new royal piece, so it is safe if the squares that they empty are no witnesses, and no
    /// strike starts on those where an enemy may appear.
    Local,
    Unknown,
}

/// The effects of a line and of the `on` rules together.
#[derive(Clone, Copy)]
pub(super) struct SideEffects {
    pub scale: Scale,
    pub deeds: Deeds,
    /// Whether they can make a move [forcing](crate::interp::Move::is_forcing).
    pub may_force: bool,
    /// Whether an enemy may appear on a square.
    pub plants: bool,
}

/// The deeds that leave a move one move, however they turn out.
const WITHOUT_CHOICE: Deeds = KEEPING_ROYALS.union(Deeds::DESTROY).union(CHANGING_MOVER).union(Deeds::REMAKE);
const CHANGING_MOVER: Deeds = Deeds::TRANSFORM.union(Deeds::DEFECT);
/// The deeds that take no piece from the mover's side.
const KEEPING_ROYALS: Deeds = BOOKKEEPING
    .union(Deeds::CAPTURE)
    .union(Deeds::CONVERT)
    .union(Deeds::CREATE)
    .union(Deeds::REVIVE)
    .union(Deeds::CARRY)
    .union(Deeds::BURY);
/// The deeds that change nothing which a certain strike depends on.
const BOOKKEEPING: Deeds = Deeds::MARKS.union(Deeds::RECORD).union(Deeds::ENTITLE);

/// Whether a capture on the route stands whatever these deeds do. Only the loss of its own last royal piece undoes it.
pub(super) fn leave_captures_standing(deeds: Deeds, mover_could_be_royal: bool) -> bool {
    (deeds - Deeds::FORK).are_only(if mover_could_be_royal { KEEPING_ROYALS } else { KEEPING_ROYALS | CHANGING_MOVER })
}

impl SideEffects {
    /// For a move by `kind`. With `None`, the game must have no `on` rules.
    pub fn of(maker: &SieveMaker<'_>, kind: Option<PieceId>, effects: &[Effect], displaces: bool) -> Self {
        let mut possible = Vec::new();
        add_possible(maker, effects, &mut possible);
        let may_capture = displaces || Deeds::of(possible.iter().copied()).contains(Deeds::CAPTURE);
        for trigger in kind.into_iter().flat_map(|kind| maker.game.rules.triggers_of(kind)) {
            if may_capture || !trigger.needs_victims {
                // A line's condition takes in what the rules demand.
                let acting = trigger.effects.iter().filter(|it| maker.is_drop || demand(maker.game, it).is_none());
                acting.for_each(|effect| add_possible(maker, std::slice::from_ref(effect), &mut possible));
            }
        }
        let deeds = Deeds::of(possible.iter().copied());
        let all = |test: fn(&SieveMaker<'_>, &Effect) -> bool| possible.iter().all(|effect| test(maker, effect));
        let has_neutrals = maker.game.pieces.iter().any(|piece| piece.is_neutral);
        let scale = match deeds {
            _ if possible.is_empty() => Scale::None,
            Deeds::CAPTURE => Scale::Captures,
            _ if !deeds.are_only(WITHOUT_CHOICE) => Scale::Unknown,
            // A new piece might be neutral, and so attack its maker's side.
            _ if has_neutrals && !deeds.are_only(BOOKKEEPING) => Scale::Unknown,
            _ if maker.game.facts.royals.is_empty() || all(is_harmless) => Scale::Harmless,
            _ if all(is_local) => Scale::Local,
            _ => Scale::Unknown,
        };
        let keeps_owners = |_: &SieveMaker<'_>, effect: &Effect| {
            matches!(effect, Effect::Put(Whose::Friend, ..) | Effect::Drop(..) | Effect::Disturb(_))
                || effect.deeds().are_only(BOOKKEEPING | Deeds::TRANSFORM | Deeds::CARRY)
        };
        let plants = deeds.intersects(Deeds::CARRY | Deeds::REVIVE | Deeds::DEFECT)
            || possible.iter().any(|effect| matches!(effect, Effect::Put(Whose::Enemy, ..)));
        SideEffects { scale, deeds, may_force: !all(keeps_owners), plants }
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        self.scale == Scale::None
    }
}

/// Adds the effects that some move of this sort may run, without their `if` and `for`.
fn add_possible<'a>(maker: &SieveMaker<'_>, effects: &'a [Effect], possible: &mut Vec<&'a Effect>) {
    for effect in effects {
        match effect {
            Effect::If(condition, _) if maker.in_effects().truth(condition) == Some(false) => {}
            Effect::If(_, effect) => add_possible(maker, std::slice::from_ref(effect), possible),
            Effect::For(_, effects) | Effect::Block(_, effects) => add_possible(maker, effects, possible),
            effect => possible.push(effect),
        }
    }
}

/// Whether an effect leaves the same squares filled by the same sides, and the same royal pieces and auras on them.
fn is_harmless(maker: &SieveMaker<'_>, effect: &Effect) -> bool {
    let facts = &maker.game.facts;
    let is_common = |kind| !facts.royals.has(kind) && !facts.aura_owners.has(kind);
    match effect {
        // A royal piece could be taken en passant.
        Effect::AllowEnPassant => maker.mover.is_some_and(is_common),
        Effect::Turn(set, kinds) if *set == SquaresNode::Mover => {
            maker.mover.is_some_and(is_common) && kinds.possible_kinds(maker.game).iter().all(is_common)
        }
        Effect::Disturb(_) => {
            let may_capture = |line: &MoveLine| line.lands(Landing::TAKE) || line.copies() || !line.effects.is_empty();
            !facts.triggers_can_capture
                && !facts.triggers_can_refuse
                && !maker.game.move_lines().any(|line| line.reads().contains(Reads::UNMOVED) && may_capture(line))
        }
        _ => effect.deeds().are_only(BOOKKEEPING),
    }
}

/// Whether an effect gives the mover's side no royal piece, and its forecast says where it acts.
fn is_local(maker: &SieveMaker<'_>, effect: &Effect) -> bool {
    match effect {
        Effect::Capture(_) | Effect::Destroy(_) | Effect::Carry(..) => true,
        Effect::Put(Whose::Enemy, ..) | Effect::PutVictims(_) | Effect::ChangeSide | Effect::Bury => true,
        Effect::Put(Whose::Friend, kinds, _) | Effect::Drop(kinds, _) => {
            !kinds.possible_kinds(maker.game).iter().any(|kind| maker.game.facts.royals.has(kind))
        }
        Effect::Convert(set) => spares_royals(maker, set),
        _ => is_harmless(maker, effect),
    }
}

fn spares_royals(maker: &SieveMaker<'_>, set: &Squares) -> bool {
    let blind = Forecast::<SquareSet>::new(maker.game, maker.side);
    let mut squares = maker.game.geometry.squares().squares();
    squares.all(|square| !Forecast { royal_on: Some(square), ..blind }.squares(set).maybe.has(square))
}

/// The move to one landing, as far as it is the same on every board.
pub(super) struct Footprint<B> {
    /// The first route found. Where routes matter, it is the only one.
    pub route: Route<B>,
    pub removal: Removal<B>,
}

/// The footprints of one line's moves from one square.
pub(super) struct Footprints<B> {
    landings: Vec<Footprint<B>>,
    /// Indexed by square: an index into `landings`.
    indices: Box<[u8]>,
    /// Indexed by square: the landings whose effects act on a piece there. `watched` has the squares that have any.
    by_operand: Box<[B]>,
    watched: B,
    /// The landings whose effects may act whatever stands where.
    restless: B,
}

impl<B: Bits> Footprints<B> {
    /// For the routes that start with one of `first`. The board must have at most 255 cells.
    pub fn new(
        game: &Definition,
        (side, kind): (Side, Option<PieceId>),
        line: &MoveLine,
        first: &[LegId],
        from: Square,
    ) -> Self {
        let (geometry, cells) = (&game.geometry, game.geometry.cell_count());
        let (mut landings, mut indices) = (Vec::<Footprint<B>>::new(), vec![u8::MAX; cells]);
        let mut note = |sketch: &Sketch<B>| {
            let route = &sketch.route;
            let forecast = route.forecast(Forecast { from: Some(from), ..Forecast::new(game, side) });
            let mut removal = forecast.removal(&line.effects);
            for trigger in kind.into_iter().flat_map(|kind| game.rules.triggers_of(kind)) {
                if !route.taken.is_empty() || !trigger.needs_victims {
                    removal = removal.and(forecast.removal(&trigger.effects));
                } else if !removal.captured.maybe.is_empty() {
                    removal = removal.and(forecast.removal(&trigger.effects).perhaps());
                }
            }
            match landings.get_mut(usize::from(indices[route.to.index()])) {
                Some(known) => known.removal = known.removal.or_else(removal),
                None => {
                    indices[route.to.index()] = landings.len() as u8;
                    landings.push(Footprint { route: route.clone(), removal });
                }
            }
        };
        if let Way::Pattern(pattern) = &line.way {
            // Each first leg alone is within the sketcher's limit.
            first.iter().for_each(|&leg| _ = Sketcher { geometry, pattern, side, from }.run(&[leg], &mut note));
        }
        let (mut by_operand, mut watched, mut restless) = (vec![B::EMPTY; cells], B::EMPTY, B::EMPTY);
        for Footprint { route, removal } in &landings {
            // By the time of its effects the mover has left its start, and stands on its landing.
            let handled = removal.destroyed | removal.disturbed;
            let operands = (removal.captured.maybe | handled) & !B::of([from, route.to]);
            operands.squares().for_each(|square| by_operand[square.index()].add(route.to));
            watched |= operands;
            restless |=
                B::of((removal.does_more || line.action.is_some() || handled.has(route.to)).then_some(route.to));
        }
        Footprints { landings, indices: indices.into(), by_operand: by_operand.into(), watched, restless }
    }

    /// `to` must be a landing of the line.
    #[inline(always)]
    pub fn to(&self, to: Square) -> &Footprint<B> {
        &self.landings[usize::from(self.indices[to.index()])]
    }

    /// The landings whose effects may do anything at all, if they act only on `pieces`.
    #[inline(always)]
    pub fn eventful(&self, pieces: B) -> B {
        let mut landings = self.restless;
        for square in (self.watched & pieces).squares() {
            landings |= self.by_operand[square.index()];
        }
        landings
    }
}
