//! A piece's lines, sorted into groups that can each be looked up as one.

use std::sync::OnceLock;

use super::pattern_table::{MOST_CELLS_FOR_PAIRS, PatternTable, Tabulator, crosses_edges};
use super::preconditions::{demands, stir};
use super::side_effects::{Footprints, Scale, SideEffects, leave_captures_standing};
use super::sieve::Sieve;
use super::sieve_maker::{SieveMaker, Victims};
use super::sketch::{Sketch, Sketcher};
use super::walked::WalkedLegs;
use crate::board::{Bits, Geometry, Side, Square};
use crate::interp::allowance::effort;
use crate::interp::generate::attacks_nothing;
use crate::interp::referee::Asking;
use crate::interp::walk::Route;
use crate::interp::{Piece, Referee, Status};
use crate::ir::{Condition, Distance, Effect, Landing, Leg, LegId, MoveLine, Part, Pattern, PieceId, Reads, Way};

/// What a group's moves leave in the position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trace {
    None,
    Spent,
    /// Passages on the squares straight between the ends.
    Passage,
}

impl Trace {
    /// A piece after it has moved so.
    #[inline(always)]
    pub fn on(self, piece: Piece) -> Piece {
        piece.without(Status::FRESH).with(if self == Trace::Spent { Status::SPENT } else { Status::empty() })
    }
}

/// What a group needs to know of the way from one end of a move to the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Routing {
    /// No rule asks, so all ways to a square are one move.
    Ignored,
    /// There is one way to each square, which its footprint has.
    Tabled,
    Walked,
}

pub(super) struct Group<B> {
    /// Several only if they are all tabled, and have no effects.
    pub lines: Vec<MoveLine>,
    pub table: PatternTable<B>,
    /// The line's condition with all that `require` demands, and the question that is being answered as it is read.
    pub condition: Condition,
    pub asking: Asking,
    /// The same, unless it is folded into `table`.
    pub sieve: Sieve<B>,
    /// Holds wherever effects that could cost a test may act.
    pub stir: Option<Sieve<B>>,
    pub trace: Trace,
    /// Indexed by whether the move captures by displacement.
    pub effects: [SideEffects; 2],
    pub routing: Routing,
    pub walked: Option<WalkedLegs<B>>,
    /// Whether `table` says all about where it goes, en passant aside.
    pub is_all_tabled: bool,
    /// Whether it attacks all that its table reaches, unless a limit stops it.
    pub attacks_surely: bool,
    /// Indexed by square: where it might take en passant. Empty if it never does.
    pub passages: Vec<B>,
    side: Side,
    /// The kind whose `on` rules apply.
    kind: Option<PieceId>,
    tabled_legs: Vec<LegId>,
    /// Indexed by start, and filled in as needed. Empty on large boards, and where nothing would ask.
    footprints: Vec<OnceLock<Footprints<B>>>,
}

/// Sorts some lines, `like` lines aside, of `kind` or else of a game without `on` rules.
pub(super) fn groups_of<B: Bits>(
    maker: &SieveMaker<'_>,
    tabulator: &Tabulator<'_, B>,
    kind: Option<PieceId>,
    lines: &[MoveLine],
) -> Vec<Group<B>> {
    let mut groups: Vec<Group<B>> = Vec::new();
    for line in lines.iter().filter(|line| !line.copies()) {
        let group = Group::new(maker, tabulator, kind, line);
        match groups.iter_mut().find(|known| group.is_bare() && known.is_bare()) {
            Some(known) => known.absorb(group),
            None => groups.push(group),
        }
    }
    groups
}

impl<B: Bits> Group<B> {
    fn new(maker: &SieveMaker<'_>, tabulator: &Tabulator<'_, B>, kind: Option<PieceId>, line: &MoveLine) -> Self {
        let (game, geometry, no_pattern) = (maker.game, &maker.game.geometry, Pattern::default());
        let (pattern, stays) =
            if let Way::Pattern(pattern) = &line.way { (&**pattern, false) } else { (&no_pattern, true) };
        let (mut table, walked_legs) = tabulator.table(pattern, !line.effects.is_empty());
        let tabled_legs: Vec<LegId> = pattern.first.iter().copied().filter(|leg| !walked_legs.contains(leg)).collect();
        let legs = || tabled_legs.iter().map(|&leg| pattern.leg(leg));

        let jumps = |leg: &Leg| {
            !leg.next.is_empty() || leg.clear.is_empty() && geometry.straight_over(leg.leap).next().is_some()
        };
        let has_clear_path = !stays && !legs().any(jumps);
        let demands = kind.map_or_else(|| Condition::always().clone(), |kind| demands(game, kind));
        let asking = if demands.reads().contains(Reads::ATTACKS) { Asking::REQUIREMENT } else { Asking::empty() };
        let mut condition = line.condition.clone().and(demands);
        if line.castling {
            // Sieves take a move for a plain one, so the parts that could tell are left to the referee.
            let parts = condition.conjuncts().iter().filter(|part| !part.reads().contains(Reads::MOVE_KIND));
            condition = parts.cloned().fold(Condition::always().clone(), Condition::and);
        }
        let horizon = |from| if stays { B::single(from) } else { table.horizon(from) };
        let mut sieve = SieveMaker { has_clear_path, ..*maker }.sieve_within(&condition, &horizon, tabulator.allowance);
        if sieve.truth() == Some(false) && !stays && walked_legs.is_empty() {
            (table, sieve) = (PatternTable::EMPTY, Sieve::Always(true));
        } else if sieve.truth().is_none()
            && sieve.is_fixed()
            && !stays
            && let Some(gates) = tabulator.gates(pattern, !line.effects.is_empty())
        {
            table = gates;
            table.restrict(&|from| sieve.sift_blind(Some(from), !B::EMPTY).sure);
            sieve = Sieve::Always(true);
        }

        let (trace, own_effects) = match &line.effects[..] {
            [Effect::AllowEnPassant] if !line.once && !stays && goes_straight(geometry, pattern) => {
                (Trace::Passage, &[][..])
            }
            effects => (if line.once { Trace::Spent } else { Trace::None }, effects),
        };
        let reads_route = (line.reads() | game.facts.shared_reads).intersects(Reads::ROUTE);
        let is_small = geometry.cell_count() <= MOST_CELLS_FOR_PAIRS;
        let has_one_way = !reads_route || has_one_route_each(geometry, pattern, &tabled_legs);
        let could_be_royal = maker.mover.map_or(!game.facts.royals.is_empty(), |mover| game.facts.royals.has(mover));
        let effects = [false, true].map(|displaces| {
            let effects = SideEffects::of(maker, kind, own_effects, displaces);
            let scale = match effects.scale {
                // Only the referee builds a move that has a name.
                _ if line.action.is_some() => Scale::Unknown,
                Scale::None => Scale::None,
                // Two ways to one square could have different effects, and so be two moves.
                _ if !has_one_way || stays => Scale::Unknown,
                // A royal piece could be taken en passant.
                _ if trace == Trace::Passage && could_be_royal => Scale::Unknown,
                // Only the referee builds a move that has both victims aside and a trace.
                Scale::Captures if trace != Trace::None => Scale::Local,
                scale => scale,
            };
            SideEffects { scale, ..effects }
        });
        let routing = match reads_route {
            false => Routing::Ignored,
            true if has_one_way && is_small => Routing::Tabled,
            true => Routing::Walked,
        };
        let has_footprints = is_small && (routing == Routing::Tabled || !effects.iter().all(SideEffects::is_none));
        let is_all_tabled = sieve.truth() == Some(true) && !stays && walked_legs.is_empty() && !line.castling;
        let costs_tests = effects.iter().any(|it| matches!(it.scale, Scale::Local | Scale::Unknown));
        let stir = (costs_tests && line.action.is_none())
            .then(|| SieveMaker { victims: Victims::Displaced, ..*maker }.sieve(&stir(game, kind, own_effects)));
        Group {
            stir: stir.filter(Sieve::may_fail),
            condition,
            asking,
            attacks_surely: is_all_tabled
                && !(line.once || attacks_nothing(line))
                && leave_captures_standing(effects[1].deeds, could_be_royal),
            walked: (!walked_legs.is_empty()).then(|| WalkedLegs::new(game, tabulator, line, pattern, walked_legs)),
            passages: passages(geometry, pattern, maker.side, &tabled_legs),
            footprints: geometry.cells().filter(|_| has_footprints).map(|_| OnceLock::new()).collect(),
            lines: vec![line.clone()],
            side: maker.side,
            table,
            sieve,
            trace,
            effects,
            routing,
            is_all_tabled,
            kind,
            tabled_legs,
        }
    }

    /// Whether its moves are just what its table says, so that it can share that with another such.
    fn is_bare(&self) -> bool {
        self.attacks_surely
            && self.trace == Trace::None
            && (self.routing == Routing::Ignored || self.lines.len() > 1)
            && self.effects.iter().all(SideEffects::is_none)
    }

    fn absorb(&mut self, other: Group<B>) {
        self.lines.extend(other.lines);
        self.table.absorb(other.table);
        self.passages.resize(self.passages.len().max(other.passages.len()), B::EMPTY);
        self.passages.iter_mut().zip(other.passages).for_each(|(mine, theirs)| *mine |= theirs);
        // Only a walk tells which line a route belongs to.
        self.routing = Routing::Walked;
    }

    /// Its line, or the first of several that differ only in where they go.
    #[inline(always)]
    pub fn line(&self) -> &MoveLine {
        &self.lines[0]
    }

    #[inline(always)]
    pub fn passages_from(&self, from: Square) -> B {
        self.passages.get(from.index()).copied().unwrap_or(B::EMPTY)
    }

    #[inline(always)]
    pub fn footprints(&self, referee: Referee<'_, B>, from: Square) -> Option<&Footprints<B>> {
        let known = self.footprints.get(from.index())?;
        known.get().or_else(|| {
            let game = referee.game;
            let triggered =
                self.kind.into_iter().flat_map(|kind| game.rules.triggers_of(kind)).flat_map(|it| &it.effects);
            let effort = effort(&mut self.line().effects.iter().chain(triggered).map(Part::Effect));
            let new = || Footprints::new(game, (self.side, self.kind), self.line(), &self.tabled_legs, from);
            referee.affords(8 * effort * self.table.horizon(from).count() as usize).then(|| known.get_or_init(new))
        })
    }

    /// The route to a destination that its table gave, unless that must be walked.
    #[inline]
    pub fn route(&self, referee: Referee<'_, B>, from: Square, to: Square, enemies: B) -> Option<Route<B>> {
        let bare = Route { taken: enemies & B::single(to), ..Route::to(to) };
        match self.routing {
            Routing::Ignored => Some(bare),
            Routing::Tabled => {
                let known = &self.footprints(referee, from)?.to(to).route;
                Some(Route { step: known.step, path: known.path, ..bare })
            }
            Routing::Walked => None,
        }
    }
}

fn passages<B: Bits>(geometry: &Geometry, pattern: &Pattern, side: Side, tabled_legs: &[LegId]) -> Vec<B> {
    let from_square = |from| {
        let mut passages = B::EMPTY;
        for &leg in tabled_legs {
            Sketcher { geometry, pattern, side, from }.run(&[leg], &mut |sketch: &Sketch<B>| {
                passages |= B::of(sketch.is_rough.then_some(sketch.route.to));
            });
        }
        passages
    };
    if pattern.lands(Landing::EN_PASSANT) { geometry.cells().map(from_square).collect() } else { Vec::new() }
}

/// Whether every route's path is the squares straight between its ends.
fn goes_straight(geometry: &Geometry, pattern: &Pattern) -> bool {
    pattern.legs.iter().all(|leg| {
        let is_on_a_line = geometry.tiling().line(leg.leap).is_some();
        is_on_a_line && leg.next.is_empty() && !crosses_edges(geometry, leg)
    })
}

/// Whether these first legs go straight, hops included, and no two reach one square by different paths.
fn has_one_route_each(geometry: &Geometry, pattern: &Pattern, first: &[LegId]) -> bool {
    let mut ends = rustc_hash::FxHashMap::default();
    first.iter().map(|&leg| pattern.leg(leg)).all(|leg| {
        // Legs that differ only in their modes, or in where they hop, have the same path.
        let way = (leg.leap, &leg.clear);
        let goes_on_alike = |&next: &LegId| {
            let next = pattern.leg(next);
            (next.leap, &next.clear) == way && next.next.is_empty() && !crosses_edges(geometry, next)
        };
        let most = match leg.distance {
            Distance::Leaps { max, .. } if leg.next.is_empty() => max,
            _ => Distance::UNLIMITED,
        };
        let mut reached = (1..=most.min(geometry.longest_side().into())).map(|leaps| leg.leap * leaps as i16);
        leg.next.iter().all(goes_on_alike)
            && !crosses_edges(geometry, leg)
            && reached.all(|end| *ends.entry(end).or_insert(way) == way)
    })
}
