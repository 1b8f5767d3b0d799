//! Asks the strikes whether a square is attacked: on the board as it is, or as it would be after a simple move.

use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::SmallVec;

use super::Tables;
use super::pattern_table::targets;
use super::strike_cache::StrikeCache;
use super::strikes::{Detail, Owner, StoredStrikes, Strike, StrikeTable, captures_on_route, kind_of, strikes_royal};
use super::walked::WalkedLegs;
use crate::analysis::{Deeds, Forecast, Truth};
use crate::board::{Bits, Side, Square};
use crate::interp::generate::{Mover, Usage};
use crate::interp::influence::Influence;
use crate::interp::referee::Asking;
use crate::interp::{Board, Move, Piece, Referee, Status};
use crate::ir::{Definition, KindSet, MoveLine, PieceId, Way};

/// How a piece comes by a strike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Provenance {
    Own,
    /// It has a `like` line, which may or may not copy this kind.
    Copied(PieceId),
    Lent,
}

/// In a game where pieces may use lines that are not their own.
pub(super) struct Borrowers {
    /// The kinds with `like` lines. Any kind may be lent a line.
    pub copiers: KindSet,
    /// The owner of the lent lines' strikes.
    lender: Owner,
}

impl Borrowers {
    pub fn of(game: &Definition) -> Option<Self> {
        let copies = |&kind: &PieceId| game.piece(kind).moves.iter().any(MoveLine::copies);
        let copiers: KindSet = game.piece_ids().filter(copies).collect();
        let lends = game.pieces.iter().flat_map(|piece| &piece.auras).any(|aura| !aura.lends.is_empty());
        (lends || !copiers.is_empty()).then_some(Borrowers { copiers, lender: game.pieces.len() })
    }

    #[inline(never)]
    fn threats_on<B: Bits>(
        &self,
        board: &Board<B>,
        stored: &StoredStrikes<B>,
        (by, attackers): (Side, B),
        target: Square,
        visit: &mut dyn FnMut(&Threat<'_, B>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let copiers = attackers & board.kinds(&self.copiers);
        for (owner, &sources) in stored.sources(target).iter().enumerate() {
            for source in (sources & if owner == self.lender { attackers } else { copiers }).squares() {
                if let Some(provenance) = self.provenance(board, source, owner) {
                    visit(&Threat { by, source, target, provenance, strikes: stored.strikes(owner, source, target) })?;
                }
            }
        }
        Continue(())
    }

    /// How the piece on `source` could come by the lines of `owner`, if at all.
    #[inline(always)]
    fn provenance<B: Bits>(&self, board: &Board<B>, source: Square, owner: Owner) -> Option<Provenance> {
        if owner == self.lender {
            return Some(Provenance::Lent);
        }
        self.copiers.has(board.at(source)?.kind()).then_some(Provenance::Copied(kind_of(owner)))
    }
}

/// One piece's strikes on one target.
pub(super) struct Threat<'a, B: Bits> {
    pub by: Side,
    pub source: Square,
    pub target: Square,
    pub provenance: Provenance,
    pub strikes: &'a [Strike<B>],
}

impl<B: Bits> Threat<'_, B> {
    fn forecast<'a>(&self, game: &'a Definition, board: &'a Board<B>, piece: Piece) -> Forecast<'a, B> {
        Forecast {
            from: Some(self.source),
            unmoved: Some(piece.is(Status::UNMOVED)),
            royal_on: Some(self.target),
            present: Some((board.side(self.by), board.by_kind())),
            ..Forecast::new(game, self.by)
        }
    }
}

/// The board after a move that shifts or drops one piece, and perhaps captures.
#[derive(Clone, Copy)]
pub(super) struct BoardAfter<B> {
    pub occupied: B,
    pub enemies: B,
    /// The mover's pieces that could be royal.
    pub royals: B,
    pub last_mover: Option<PieceId>,
    /// Whether the move could bring a new aura to bear.
    pub moves_aura: bool,
}

impl<B: Bits> Tables<B> {
    /// Visits every threat that one of `attackers`, all of side `by`, could ever make on `target` from where it is.
    #[inline(always)]
    pub(super) fn threats_on(
        &self,
        game: &Definition,
        board: &Board<B>,
        (by, attackers): (Side, B),
        target: Square,
        mut visit: impl FnMut(&Threat<'_, B>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let stored = match self.strikes(game, by) {
            StrikeTable::Stored(stored) => stored,
            StrikeTable::OnDemand(cache) => {
                return self.threats_on_demand(game, board, cache, (by, attackers), target, &mut visit);
            }
        };
        let (sources, attackers) = (stored.sources(target), attackers & stored.any_sources[target.index()]);
        if attackers.is_empty() {
            return Continue(());
        }
        // A piece can strike by its own lines only from where the table has its kind.
        let mut placed = B::EMPTY;
        for (kind, &pieces) in board.by_kind().iter().enumerate() {
            placed |= sources[kind] & pieces;
        }
        for source in (placed & attackers).squares() {
            let Some(piece) = board.at(source) else { continue };
            let strikes = stored.strikes(piece.kind().index(), source, target);
            visit(&Threat { by, source, target, provenance: Provenance::Own, strikes })?;
        }
        match &self.borrowers {
            Some(borrowers) => borrowers.threats_on(board, stored, (by, attackers), target, &mut visit),
            None => Continue(()),
        }
    }

    #[cold]
    fn threats_on_demand(
        &self,
        game: &Definition,
        board: &Board<B>,
        cache: &StrikeCache<B>,
        (by, attackers): (Side, B),
        target: Square,
        visit: &mut dyn FnMut(&Threat<'_, B>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (source, piece) in attackers.squares().filter_map(|source| Some((source, board.at(source)?))) {
            let borrowed = self.borrowers.iter().flat_map(|borrowers| {
                (0..=borrowers.lender).filter_map(|owner| Some((owner, borrowers.provenance(board, source, owner)?)))
            });
            for (owner, provenance) in std::iter::once((piece.kind().index(), Provenance::Own)).chain(borrowed) {
                if self.allowance.spend::<u64>(2)
                    && let Some(strikes) = cache.strikes(game, &self.allowance, owner, source, target)
                    && self.allowance.spend::<B>(2 + strikes.len())
                {
                    visit(&Threat { by, source, target, provenance, strikes: &strikes })?;
                }
            }
        }
        Continue(())
    }

    /// Whether one of `attackers` could capture the piece on `target`, whose kind could be royal.
    pub(super) fn is_struck(
        &self,
        referee: Referee<'_, B>,
        board: &mut Board<B>,
        attackers: (Side, B),
        target: Square,
    ) -> bool {
        // The board cannot be lent out for a closer look while its pieces are being visited.
        let mut doubtful = SmallVec::<[(Square, Provenance, Strike<B>); 2]>::new();
        let mut unanalysed = B::EMPTY;
        let occupied = board.occupied();
        let outcome = self.threats_on(referee.game, board, attackers, target, |threat| {
            for strike in threat.strikes.iter().filter(|strike| strike.is_open(occupied)) {
                // Strikes cover every way to capture here, so one that is shut needs no second look. A certain one
                // needs only its squares, and with no limit in the game nothing can cancel it.
                if strike.is_certain && threat.provenance == Provenance::Own && !self.influences.has_limits {
                    return Break(());
                }
                if !strike.is_certain && strike.detail.is_none() && threat.provenance == Provenance::Own {
                    unanalysed.add(threat.source);
                } else if self.could_work(referee.game, board, threat, strike, Some(board.state.last_mover)) {
                    doubtful.push((threat.source, threat.provenance, strike.clone()));
                }
            }
            Continue(())
        });
        if outcome.is_break() || doubtful.is_empty() && unanalysed.is_empty() {
            return outcome.is_break();
        }
        let influence = referee.influence(board);
        doubtful.iter().any(|(source, provenance, strike)| match (&strike.detail, provenance) {
            (_, Provenance::Own) if strike.is_certain => {
                let prey = influence.prey(Some(*source));
                !influence.frozen.has(*source)
                    && if strike.displaces { prey.by_displacement } else { prey.anyhow }.has(target)
            }
            (Some(detail), Provenance::Own | Provenance::Copied(_)) => {
                self.route_strikes(referee, board, &influence, (*source, *provenance), detail, target)
            }
            _ => !referee.attacked_from(board, &influence, *source, B::single(target)).is_empty(),
        }) || !unanalysed.is_empty() && self.unlisted_route_strikes(referee, board, &influence, unanalysed, target)
    }

    /// Those of `prey`, royal or not, that tables say one of `attackers` could capture; and the attackers of which
    /// they cannot say.
    pub(super) fn captures_on(&self, game: &Definition, board: &Board<B>, by: Side, attackers: B, prey: B) -> (B, B) {
        if self.borrowers.is_some()
            || game.facts.triggers_can_capture
            || board.state.passages().any(|(_, victim)| prey.has(victim))
        {
            return (B::EMPTY, attackers);
        }
        let (occupied, empty) = (board.occupied(), B::narrowed(game.geometry.squares()) & !board.occupied());
        let opponents = board.prey_of(by);
        let (mut attacked, mut doubtful) = (B::EMPTY, B::EMPTY);
        for from in attackers.squares() {
            let Some(piece) = board.at(from) else { continue };
            for group in &self.regimes[by].repertoires[piece.kind().index()].groups {
                let landings = group.table.destinations(from, occupied, &targets(B::EMPTY, prey));
                let is_sure = group.attacks_surely && !self.influences.has_limits;
                attacked |= if is_sure { landings } else { B::EMPTY };
                // An opponent that is only imagined on `prey` could open any route.
                let may_open = |legs: &WalkedLegs<B>| legs.may_open(from, occupied, opponents, empty);
                let may_walk = group.walked.as_ref().is_some_and(|legs| prey.meets(!opponents) || may_open(legs));
                if may_walk || group.effects[1].deeds.contains(Deeds::CAPTURE) || !is_sure && !landings.is_empty() {
                    doubtful.add(from);
                }
            }
        }
        (attacked, doubtful)
    }

    /// Lets the referee try the one route of a strike whose squares are open.
    pub(super) fn route_strikes(
        &self,
        referee: Referee<'_, B>,
        board: &mut Board<B>,
        influence: &Influence<'_, B>,
        (from, provenance): (Square, Provenance),
        detail: &Detail<B>,
        target: Square,
    ) -> bool {
        let Some(piece) = board.attacker(from, B::single(target)) else { return false };
        let (game, sketch, mover) = (referee.game, &detail.sketch, Mover { piece, from });
        let prey = influence.prey(Some(from));
        let spared = (sketch.route.taken & !prey.anyhow)
            | (sketch.route.taken & B::single(sketch.route.to) & !prey.by_displacement);
        let misplaced = (sketch.friends & !board.side(piece.side())) | (sketch.enemies & !board.prey_of(piece.side()));
        if influence.frozen.has(from) || !(spared | misplaced).is_empty() {
            return false;
        }
        let referee = referee.while_asking(Asking::ATTACKS);
        let own_lines = &game.piece(piece.kind()).moves;
        let try_usage = |board: &mut Board<B>, usage: Usage<'_>| {
            // Choices make several moves of one route, and any of them may be the attack.
            let mut ways = SmallVec::<[Move; 1]>::new();
            if referee.is_open(board, usage, mover) {
                referee.route_moves(board, influence, usage, mover, &sketch.route, &mut |played| ways.push(played));
            }
            ways.iter().any(|played| referee.strikes(board, played, B::single(target)))
        };
        let Provenance::Copied(model) = provenance else {
            return try_usage(board, Usage::own(&own_lines[detail.line]));
        };
        own_lines.iter().any(|copier| {
            referee.copied_kinds(board, copier, mover).is_some_and(|kinds| kinds.has(model))
                && try_usage(board, Usage { line: &game.piece(model).moves[detail.line], copier: Some(copier) })
        })
    }

    /// False if no simple move by the target's side can let the threat's piece strike, by whichever route.
    pub(super) fn could_strike(&self, game: &Definition, board: &Board<B>, threat: &Threat<'_, B>) -> bool {
        let Some(piece) = board.at(threat.source).filter(|_| threat.provenance == Provenance::Own) else { return true };
        let forecast = Forecast { takes_royal: true, ..threat.forecast(game, board, piece) };
        let lines = &game.piece(piece.kind()).moves;
        lines.iter().any(|line| captures_on_route(line) || strikes_royal(&forecast, line).is_some())
            || threat.strikes.iter().any(|strike| strike.detail.is_none())
    }

    /// False if, whatever simple move the target's side makes, the rest of what a strike needs cannot come about.
    /// `last_mover` is what imitators will then copy, if that is known.
    pub(super) fn could_work(
        &self,
        game: &Definition,
        board: &Board<B>,
        threat: &Threat<'_, B>,
        strike: &Strike<B>,
        last_mover: Option<Option<PieceId>>,
    ) -> bool {
        let Some(piece) = board.at(threat.source) else { return false };
        let forecast = threat.forecast(game, board, piece);
        let kind = match threat.provenance {
            Provenance::Own => piece.kind(),
            Provenance::Lent => return true,
            Provenance::Copied(model) => {
                let may_copy = game.piece(piece.kind()).moves.iter().any(|line| match &line.way {
                    Way::LikeObservers(_) => true,
                    Way::LikeLastMover => last_mover.is_none_or(|last| last == Some(model)),
                    Way::Like(set) if forecast.truth(&line.condition) != Some(false) => {
                        !set.is_of_friends() || forecast.squares(set).maybe.meets(board.kind(model))
                    }
                    _ => false,
                });
                if !may_copy {
                    return false;
                }
                model
            }
        };
        strike.detail.as_ref().filter(|detail| detail.is_conditional).is_none_or(|detail| {
            let forecast = detail.sketch.route.forecast(Forecast { takes_royal: true, ..forecast });
            strikes_royal(&forecast, &game.piece(kind).moves[detail.line]).is_some()
        })
    }

    /// Whether a strike that is open must be check, for a mover that has no aura.
    #[inline(always)]
    pub(super) fn is_firm(
        &self,
        game: &Definition,
        board: &Board<B>,
        threat: &Threat<'_, B>,
        strike: &Strike<B>,
    ) -> bool {
        strike.is_certain
            && self.any_attack_is_check
            && !(self.influences.has_limits && self.influences.may_limit(game, board, threat.source))
    }

    /// Whether side `!by` would be in check.
    #[inline(never)]
    pub(super) fn exposes(&self, game: &Definition, board: &Board<B>, by: Side, after: &BoardAfter<B>) -> Truth {
        let mut answer = Some(false);
        for target in after.royals.squares() {
            let outcome = self.threats_on(
                game,
                board,
                (by, after.enemies),
                target,
                #[inline(always)]
                |threat| {
                    for strike in threat.strikes {
                        if strike.is_open(after.occupied) {
                            match self.judge_open_strike(game, board, threat, strike, after) {
                                Some(true) => return Break(()),
                                Some(false) => {}
                                None => answer = None,
                            }
                        }
                    }
                    Continue(())
                },
            );
            if outcome.is_break() {
                return Some(true);
            }
        }
        answer
    }

    #[inline(always)]
    fn judge_open_strike(
        &self,
        game: &Definition,
        board: &Board<B>,
        threat: &Threat<'_, B>,
        strike: &Strike<B>,
        after: &BoardAfter<B>,
    ) -> Truth {
        let is_entitled = match threat.provenance {
            Provenance::Own => true,
            Provenance::Copied(model) => after.last_mover == Some(model) && always_imitates(game, board, threat.source),
            Provenance::Lent => false,
        };
        // `is_firm` looks at the auras as they stand, which is how they stay unless the mover has one.
        if is_entitled && !after.moves_aura && self.is_firm(game, board, threat, strike) {
            Some(true)
        } else if self.could_work(game, board, threat, strike, Some(after.last_mover)) {
            None
        } else {
            Some(false)
        }
    }
}

pub(super) fn always_imitates<B: Bits>(game: &Definition, board: &Board<B>, source: Square) -> bool {
    let mut lines = board.at(source).into_iter().flat_map(|piece| &game.piece(piece.kind()).moves);
    lines.any(|line| {
        matches!(line.way, Way::LikeLastMover) && !line.once && line.effects.is_empty() && line.condition.is_always()
    })
}
