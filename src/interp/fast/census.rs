//! Counts the moves of pieces that nothing disturbs, with as little ceremony as can be.

use super::formation::Formation;
use super::gait::{Gait, Targets, cells};
use super::group::{Fallout, Group};
use super::repertoire::Repertoire;
use crate::board::{Bits, Side};
use crate::interp::Board;
use crate::ir::{Definition, PieceId};

/// One kind, and how its moves are counted.
struct Squad<B, How> {
    kind: PieceId,
    how: How,
    /// Pieces that stand here, or can go to `zone`, may promote and are left out.
    awkward: B,
    zone: B,
    /// All squares if a piece that can capture is left out, else none.
    minded: B,
}

/// One side's kinds, sorted by how they are counted. Other kinds are always left out.
pub(super) struct Census<B> {
    formations: Vec<Squad<B, Formation<B>>>,
    leapers: Vec<Squad<B, Gait<B>>>,
    riders: Vec<Squad<B, Gait<B>>>,
    others: Vec<Squad<B, Gait<B>>>,
    /// The kinds whose quiet moves may capture elsewhere, and those that may take en passant.
    pub strikers: Vec<PieceId>,
    pub passage_takers: Vec<PieceId>,
}

impl<B: Bits> Census<B> {
    pub fn new(game: &Definition, side: Side, repertoires: &[Repertoire<B>]) -> Self {
        let kinds =
            |test: fn(&Repertoire<B>) -> bool| repertoires.iter().filter(|it| test(it)).map(|it| it.kind).collect();
        let mut census = Census {
            formations: Vec::new(),
            leapers: Vec::new(),
            riders: Vec::new(),
            others: Vec::new(),
            strikers: kinds(|it| it.groups.iter().any(|group| group.fallout[0] != Fallout::None)),
            passage_takers: kinds(|it| !it.passage_takers.is_empty()),
        };
        repertoires.iter().filter(|it| is_countable(game, it)).for_each(|it| census.enrol(game, side, it));
        census
    }

    fn enrol(&mut self, game: &Definition, side: Side, repertoire: &Repertoire<B>) {
        let (kind, groups, geometry) = (repertoire.kind, &repertoire.groups, &game.geometry);
        let minds_captures =
            repertoire.forbidden.truth() != Some(false) || groups.iter().any(|group| group.fallout[1] != Fallout::None);
        let minded = if minds_captures { !B::EMPTY } else { B::EMPTY };
        let zones = || cells(geometry).zip(repertoire.promotion_zones.iter().copied());
        let may_promote = |outside: B| {
            let reaches =
                |&(from, zone): &(_, B)| groups.iter().any(|group| group.gait.horizon(from).meets(zone & !outside));
            B::of(zones().filter(reaches).map(|(from, _)| from))
        };
        let population = game.facts.kind(kind).start_count[side] as usize;
        let is_worth_it = |formation: &Formation<B>| groups.len() != 1 || formation.step_count() <= 2 * population;
        let gaits = groups.iter().map(|group| &group.gait);
        let formation = (population > 2 || groups.len() != 1).then(|| Formation::of(geometry, gaits)).flatten();
        if let Some(how) = formation.filter(is_worth_it) {
            self.formations.push(Squad { kind, how, awkward: may_promote(B::EMPTY), zone: B::EMPTY, minded });
        } else if let [group] = &groups[..] {
            let zone = zones().map(|(_, zone)| zone).reduce(|a, b| a & b).unwrap_or(B::EMPTY);
            let squads = match (group.gait.is_all_leaps(), group.gait.is_one_ride()) {
                (true, _) => &mut self.leapers,
                (_, true) => &mut self.riders,
                _ => &mut self.others,
            };
            squads.push(Squad { kind, how: group.gait.clone(), awkward: may_promote(zone), zone, minded });
        }
    }

    /// Counts the moves of as many of `pieces` as it can, and takes those out of the set.
    #[inline(always)]
    pub fn count(&self, board: &Board<B>, pieces: &mut B, targets: &Targets<B>, enemies: B) -> u32 {
        let occupied = board.occupied();
        let mut count = 0;
        for squad in &self.formations {
            let mut members = board.kind(squad.kind) & *pieces & !squad.awkward;
            if !squad.minded.is_empty() {
                members &= !squad.how.threatening(members, enemies);
            }
            count += squad.how.count(members, occupied, targets);
            *pieces ^= members;
        }
        macro_rules! one_by_one {
            ($squads:expr, |$gait:ident, $from:ident| $destinations:expr) => {
                for squad in $squads {
                    let (members, $gait) = (board.kind(squad.kind) & *pieces & !squad.awkward, &squad.how);
                    *pieces ^= members;
                    for $from in members.squares() {
                        let destinations = $destinations;
                        if destinations.meets(squad.zone | (squad.minded & enemies)) {
                            pieces.add($from);
                        } else {
                            count += destinations.count();
                        }
                    }
                }
            };
        }
        // A macro, because closures would not be compiled with the caller's CPU features.
        one_by_one!(&self.leapers, |gait, from| gait.leaps_from(from, targets));
        one_by_one!(&self.riders, |gait, from| gait.first_ride_from(from, occupied, targets));
        one_by_one!(&self.others, |gait, from| gait.destinations(from, occupied, targets));
        count
    }
}

/// Whether each of a kind's destinations is one move, which only a witness can make illegal.
fn is_countable<B: Bits>(game: &Definition, repertoire: &Repertoire<B>) -> bool {
    let is_simple = |group: &Group<B>| group.is_all_tabled && !group.is_once && group.fallout[0] <= Fallout::Captures;
    !(repertoire.could_be_royal || repertoire.forbids_quiet_moves || game.facts.kind(repertoire.kind).leads_castling)
        && repertoire.copiers.is_empty()
        && repertoire.groups.iter().all(is_simple)
}
