//! Every capturing move, effects included, turned round: how a royal piece on a given square could be taken.

use std::sync::Arc;

use super::pattern_table::MOST_CELLS_FOR_PAIRS;
use super::repertoire::has_copiers;
use super::side_effects::leave_captures_standing;
use super::sketch::{MOST_LANDINGS, Sketch, Sketcher};
use super::strike_cache::StrikeCache;
use crate::analysis::{Bounds, Deeds, Forecast, Removal};
use crate::board::{Bits, Side, Square};
use crate::interp::allowance::{Allowance, effort};
use crate::interp::generate::attacks_nothing;
use crate::ir::{Definition, Effect, Landing, MoveLine, Part, PieceId, Reads, SquaresNode, Way};

/// Above this many (kind, source, target) triples, or this many strikes, they are worked out when needed.
const MOST_TRIPLES: usize = 1 << 20;
const MOST_STRIKES: usize = 200_000;
/// A route that may strike more squares than this aside, and is unsure of one, is taken to be unsure of the rest.
const MOST_PRECISE_TARGETS: u32 = 8;

/// One way for a piece on some square to capture on another.
#[derive(Clone)]
pub(super) struct Strike<B: Bits> {
    /// What must be empty, and what must not be; neither has the source or the target.
    pub clear: B,
    pub filled: B,
    /// Whether it works whenever those sets are as they must be, unless a limit stops it.
    pub is_certain: bool,
    pub displaces: bool,
    /// `None` if it is certain and no piece copies it, or if only the whole piece can be asked.
    pub detail: Option<Arc<Detail<B>>>,
}

pub(super) struct Detail<B: Bits> {
    /// An index into the striking kind's `moves`.
    pub line: usize,
    pub sketch: Sketch<B>,
    /// Whether a condition, or an effect's target, may yet rule it out.
    pub is_conditional: bool,
}

impl<B: Bits> Strike<B> {
    fn unanalysed() -> Self {
        Strike { clear: B::EMPTY, filled: B::EMPTY, is_certain: false, displaces: false, detail: None }
    }

    #[inline(always)]
    pub fn is_open(&self, occupied: B) -> bool {
        ((self.clear & occupied) | (self.filled & !occupied)).is_empty()
    }

    /// Whether `other` works only where this one does too.
    fn covers(&self, other: &Self) -> bool {
        let is_within = |a: B, b: B| (a & !b).is_empty();
        let needs_less = is_within(self.clear, other.clear) && is_within(self.filled, other.filled);
        let fewer_limits = self.displaces <= other.displaces;
        needs_less
            && match (&self.detail, &other.detail) {
                (None, _) => !self.is_certain || fewer_limits && (other.is_certain || other.detail.is_some()),
                (Some(mine), Some(theirs)) => {
                    !mine.is_conditional
                        && fewer_limits
                        && is_within(mine.sketch.friends, theirs.sketch.friends)
                        && is_within(mine.sketch.enemies, theirs.sketch.enemies)
                        && is_within(mine.sketch.route.taken, theirs.sketch.route.taken)
                        && theirs.sketch.route.taken.meets(mine.sketch.route.taken)
                        && !theirs.is_conditional
                }
                (Some(_), None) => false,
            }
    }
}

/// Whose lines a strike belongs to: a kind, or after the last kind, all lent lines.
pub(super) type Owner = usize;

/// The strikes of one side.
pub(super) enum StrikeTable<B: Bits> {
    Stored(StoredStrikes<B>),
    OnDemand(StrikeCache<B>),
}

pub(super) struct StoredStrikes<B: Bits> {
    owners: usize,
    cells: usize,
    /// Indexed by target, then by owner: the squares from which it has a strike.
    sources: Vec<B>,
    /// Indexed by target: the same for all owners together.
    pub any_sources: Vec<B>,
    /// Indexed by owner, target and source: where its strikes start and end in `strikes`.
    spans: Vec<(u32, u32)>,
    strikes: Vec<Strike<B>>,
    need_screens: bool,
    have_conditions: bool,
}

impl<B: Bits> StrikeTable<B> {
    pub fn new(game: &Definition, side: Side, allowance: &Allowance) -> Self {
        StoredStrikes::new(game, side, allowance)
            .map_or_else(|| Self::OnDemand(StrikeCache::new(game, side)), Self::Stored)
    }

    /// False if filling a square can never open a strike.
    #[inline]
    pub fn may_need_screens(&self) -> bool {
        !matches!(self, Self::Stored(stored) if !stored.need_screens)
    }

    /// False if no piece put on `planted` could strike one of `targets` while `occupied` stays so, nor let another.
    #[inline]
    pub fn may_arise_from(&self, planted: B, targets: B, occupied: B) -> bool {
        let Self::Stored(stored @ StoredStrikes { have_conditions: false, .. }) = self else { return true };
        for target in targets.squares() {
            for (owner, &sources) in stored.sources(target).iter().enumerate() {
                for source in (sources & planted).squares() {
                    if stored.strikes(owner, source, target).iter().any(|strike| !strike.clear.meets(occupied)) {
                        return true;
                    }
                }
            }
        }
        false
    }
}

impl<B: Bits> StoredStrikes<B> {
    /// `None` if there are too many.
    fn new(game: &Definition, side: Side, allowance: &Allowance) -> Option<Self> {
        let (owners, cells) = (game.pieces.len() + 1, game.geometry.cell_count());
        if game.facts.royals.is_empty() || cells > MOST_CELLS_FOR_PAIRS || owners * cells * cells > MOST_TRIPLES {
            return None;
        }
        let (mut sources, mut any_sources) = (vec![B::EMPTY; cells * owners], vec![B::EMPTY; cells]);
        let (mut spans, mut strikes) = (vec![(0, 0); owners * cells * cells], Vec::new());
        let mut by_target: Vec<Vec<Strike<B>>> = vec![Vec::new(); cells];
        for owner in 0..owners {
            let finder = StrikeFinder::new(game, side, owner, allowance);
            for from in game.geometry.cells() {
                if strikes.len() > MOST_STRIKES {
                    return None;
                }
                finder.run(from, !B::EMPTY, &mut |target, strike| finder.keep(&mut by_target[target.index()], strike));
                for (target, found) in by_target.iter_mut().enumerate().filter(|(_, found)| !found.is_empty()) {
                    let start = strikes.len() as u32;
                    sources[target * owners + owner].add(from);
                    any_sources[target].add(from);
                    strikes.append(found);
                    spans[(owner * cells + target) * cells + from.index()] = (start, strikes.len() as u32);
                }
            }
        }
        let need_screens = strikes.iter().any(|strike| !strike.filled.is_empty());
        let have_conditions = strikes.iter().flat_map(|strike| &strike.detail).any(|detail| detail.is_conditional);
        Some(StoredStrikes { owners, cells, sources, any_sources, spans, strikes, need_screens, have_conditions })
    }

    /// Indexed by owner.
    #[inline(always)]
    pub fn sources(&self, target: Square) -> &[B] {
        &self.sources[target.index() * self.owners..][..self.owners]
    }

    #[inline(always)]
    pub fn strikes(&self, owner: Owner, source: Square, target: Square) -> &[Strike<B>] {
        let (start, end) = self.spans[(owner * self.cells + target.index()) * self.cells + source.index()];
        &self.strikes[start as usize..end as usize]
    }
}

/// What is the same for every route of a line.
struct Aim<B> {
    wanted: B,
    /// Whether it may capture a royal piece that is not on its route.
    aside: bool,
    /// Whether it asks about attacks.
    asks: bool,
    /// The steps of one forecast.
    effort: usize,
}

pub(super) struct StrikeFinder<'a> {
    game: &'a Definition,
    side: Side,
    allowance: &'a Allowance,
    /// The lines that can attack, each with its index if it is the kind's own.
    lines: Vec<(Option<usize>, &'a MoveLine)>,
    has_copiers: bool,
    /// Whether the piece that uses these lines could be royal.
    could_be_royal: bool,
    /// Whether an `on` rule could undo a capture.
    has_triggers: bool,
}

impl<'a> StrikeFinder<'a> {
    pub fn new(game: &'a Definition, side: Side, owner: Owner, allowance: &'a Allowance) -> Self {
        let mut lines: Vec<_> = match game.pieces.get(owner) {
            Some(piece) => piece.moves.iter().enumerate().map(|(index, line)| (Some(index), line)).collect(),
            None => game
                .pieces
                .iter()
                .flat_map(|piece| &piece.auras)
                .flat_map(|aura| &aura.lends)
                .map(|line| (None, line))
                .collect(),
        };
        let strikes_aside = |line: &MoveLine| line.effects.iter().any(Effect::can_capture);
        let has_copiers = has_copiers(game);
        lines.retain(|(_, line)| {
            !attacks_nothing(line)
                && (captures_on_route(line) || strikes_aside(line) || game.facts.triggers_can_capture && !line.copies())
        });
        // Any kind may use lines that are copied or lent.
        let user = (owner < game.pieces.len() && !has_copiers).then(|| kind_of(owner));
        let could_be_royal = user.is_none_or(|kind| game.facts.royals.has(kind));
        let triggered = match user {
            Some(kind) => Deeds::of(game.rules.triggers_of(kind).flat_map(|rule| &rule.effects)),
            None => Deeds::of(game.rules.triggers.iter().flat_map(|rule| &rule.effects)),
        };
        let has_triggers = !leave_captures_standing(triggered, could_be_royal);
        StrikeFinder { game, side, allowance, lines, has_copiers, could_be_royal, has_triggers }
    }

    /// Adds a strike to those on the same target, unless one of them makes it redundant.
    pub fn keep<B: Bits>(&self, known: &mut Vec<Strike<B>>, strike: Strike<B>) {
        // A copier's condition, or an `on` rule, may stop one route and not another that it seems to cover.
        if self.has_copiers || self.has_triggers {
            known.push(strike);
        } else if self.allowance.spend::<B>(known.len() / 2) && !known.iter().any(|other| other.covers(&strike)) {
            known.retain(|other| !strike.covers(other));
            known.push(strike);
        }
    }

    /// Finds the strikes from `from` on any of `wanted`.
    pub fn run<B: Bits>(&self, from: Square, wanted: B, found: &mut dyn FnMut(Square, Strike<B>)) {
        let geometry = &self.game.geometry;
        if !geometry.squares().has(from) {
            return;
        }
        let wanted = wanted & B::narrowed(geometry.squares()) & !B::single(from);
        for &(index, line) in &self.lines {
            let aims_aside = self.game.facts.triggers_can_capture
                || line.effects.iter().any(|effect| aims_at_royals(self.game, effect));
            let triggered = self.game.rules.triggers.iter().flat_map(|rule| &rule.effects).filter(|_| aims_aside);
            let effort = effort(&mut triggered.map(Part::Effect).chain([Part::Line(line)]));
            let aim = Aim { wanted, aside: aims_aside, asks: line.reads().contains(Reads::ATTACKS), effort };
            if !self.allowance.spend::<B>(effort) {
                return;
            }
            let mut visit = |sketch: &Sketch<B>| {
                if self.allowance.spend::<B>(if aims_aside { 4 + effort } else { 4 })
                    && (aims_aside || sketch.route.taken.meets(wanted))
                {
                    self.strikes_of((index, line), from, sketch, &aim, found);
                }
            };
            let is_analysed = !self.moves_its_victims(line)
                && match &line.way {
                    Way::Pattern(_) if !aims_aside && !captures_on_route(line) => true,
                    Way::Pattern(pattern) => {
                        Sketcher { geometry, pattern, side: self.side, from }.run(&pattern.first, &mut visit)
                    }
                    Way::Stay => {
                        visit(&Sketch::staying(from));
                        true
                    }
                    Way::Like(_) | Way::LikeLastMover | Way::LikeObservers(_) => false,
                };
            if !is_analysed && self.allowance.spend::<B>(MOST_LANDINGS + wanted.count() as usize) {
                wanted.squares().for_each(|target| found(target, Strike::unanalysed()));
            }
        }
    }

    /// Whether a piece may be carried first, and then captured by an effect where it did not stand.
    fn moves_its_victims(&self, line: &MoveLine) -> bool {
        let copiers = self.game.pieces.iter().flat_map(|piece| &piece.moves).filter(|line| line.copies());
        let effects = || {
            let triggered = self.game.rules.triggers.iter().flat_map(|rule| &rule.effects);
            line.effects.iter().chain(triggered).chain(copiers.clone().flat_map(|line| &line.effects))
        };
        (self.game.facts.triggers_can_capture || line.effects.iter().any(Effect::can_capture))
            && (line.lands(Landing::UNLOAD) || Deeds::of(effects()).contains(Deeds::CARRY))
    }

    fn strikes_of<B: Bits>(
        &self,
        (index, line): (Option<usize>, &MoveLine),
        from: Square,
        sketch: &Sketch<B>,
        aim: &Aim<B>,
        found: &mut dyn FnMut(Square, Strike<B>),
    ) {
        let route = &sketch.route;
        let blind = route.forecast(Forecast { from: Some(from), ..Forecast::new(self.game, self.side) });
        let Bounds { sure, maybe: aside } = if aim.aside { removal(&blind, line).captured } else { Bounds::EMPTY };
        // What is sure of any piece is sure of a royal one, and needs no forecast of its own.
        let settled = if line.condition.is_always() { sure | route.taken } else { B::EMPTY };
        // Indexed by whether they are conditional: the targets of a route share its details.
        let mut details = [None, None];
        let mut is_vague = false;
        for target in ((route.taken | aside) & aim.wanted & !(sketch.clear | sketch.friends)).squares() {
            let forecast = Forecast { royal_on: Some(target), takes_royal: true, ..blind };
            let is_aside = !route.taken.has(target);
            let known = if settled.has(target) { Some(true) } else { (is_vague && is_aside).then_some(false) };
            if !self.allowance.spend::<B>(if known.is_some() { 2 } else { 4 + aim.effort }) {
                return;
            }
            let verdict = known.or_else(|| strikes_royal(&forecast, line));
            let Some(is_sure) = verdict else { continue };
            is_vague |= is_aside && !is_sure && aside.count() > MOST_PRECISE_TARGETS;
            let only_target = |set: B| (set & !B::single(target)).is_empty();
            // What is taken on the route is gone before any effect; an effect's target may be disturbed by another.
            let deeds = Deeds::of(&line.effects);
            let is_harmless = match is_aside {
                true => deeds.are_only(Deeds::CAPTURE | Deeds::MARKS),
                false => leave_captures_standing(deeds, self.could_be_royal),
            };
            // Effects that ask about attacks are left out of an attack, so nothing that they do is sure.
            let asks = aim.asks && is_aside;
            let is_conditional = !is_sure || asks || line.once || route.to == from || !is_harmless;
            let is_certain = !(is_conditional || sketch.is_rough || self.has_triggers)
                && index.is_some()
                && only_target(route.taken | sketch.friends | sketch.enemies);
            let detail = index.filter(|_| !sketch.is_rough && (!is_certain || self.has_copiers)).map(|line| {
                let is_conditional = is_conditional || !sketch.friends.is_empty();
                let detail = || Arc::new(Detail { line, sketch: sketch.clone(), is_conditional });
                details[usize::from(is_conditional)].get_or_insert_with(detail).clone()
            });
            let filled = sketch.filled & !B::single(target);
            found(target, Strike { clear: sketch.clear, filled, is_certain, displaces: target == route.to, detail });
        }
    }
}

/// What a line's effects, and perhaps the `on` rules, remove.
fn removal<B: Bits>(forecast: &Forecast<'_, B>, line: &MoveLine) -> Removal<B> {
    let triggers = forecast.game.rules.triggers.iter().filter(|_| forecast.game.facts.triggers_can_capture);
    let own = forecast.removal(&line.effects);
    triggers.fold(own, |all, trigger| all.and(forecast.removal(&trigger.effects).perhaps()))
}

/// `None` if the line cannot capture the forecast's royal piece; else whether it surely does.
pub(super) fn strikes_royal<B: Bits>(forecast: &Forecast<'_, B>, line: &MoveLine) -> Option<bool> {
    let target = forecast.royal_on?;
    let allowed = forecast.truth(&line.condition);
    if allowed == Some(false) {
        return None;
    }
    if forecast.trajectory.is_some_and(|route| route.taken.has(target)) {
        return Some(allowed.is_some());
    }
    let captured = removal(forecast, line).captured;
    captured.maybe.has(target).then_some(allowed.is_some() && captured.sure.has(target))
}

pub(super) fn kind_of(owner: Owner) -> PieceId {
    PieceId(owner as u8)
}

pub(super) fn captures_on_route(line: &MoveLine) -> bool {
    line.lands(Landing::TAKE_ENEMY)
}

/// False if an effect captures nothing, or only kinds that cannot be royal.
fn aims_at_royals(game: &Definition, effect: &Effect) -> bool {
    let is_common = |set: &SquaresNode| matches!(set, SquaresNode::Kinds(kinds) if !kinds.iter().any(|kind| game.facts.royals.has(kind)));
    match effect {
        Effect::Capture(set) => !set.lies_within(&is_common),
        Effect::If(_, effect) => aims_at_royals(game, effect),
        Effect::For(_, effects) => effects.iter().any(|effect| aims_at_royals(game, effect)),
        _ => effect.can_capture(),
    }
}
