//! Finds the legal move that a text means, in either notation.

use super::algebraic::castles_right;
use super::levels::{completions, end_of};
use super::move_list::{promotion_mark, removed_elsewhere};
use super::{MoveList, Promoting, Request, Travel, picks};
use crate::interp::{Move, Pick, Role};
use crate::ir::Definition;

/// Why a text does not name one legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MoveFault {
    /// It is in neither notation.
    Unreadable,
    /// It names a square or a piece that the game lacks, as the words say.
    Impossible(String),
    /// No legal move is such.
    Illegal(Request),
    /// It is legal only with a promotion, as in these moves.
    MustPromote(Vec<Move>),
    /// The move is one of these, but its choice is not on offer.
    NoSuchChoice(Vec<Move>),
    /// It leaves a choice open, after this many that it makes. These are the moves that it could become.
    Unfinished(usize, Vec<Move>),
    /// It fits all of these moves.
    Ambiguous(Vec<Move>),
}

impl MoveList<'_> {
    /// A piece's alias counts only where the text names no move without it.
    pub fn read(&self, text: &str) -> Result<&Move, MoveFault> {
        let own = self.read_by_symbols(text);
        if !matches!(own, Err(MoveFault::Impossible(_) | MoveFault::Illegal(_))) {
            return own;
        }
        let texts = with_aliases_resolved(self.rules.game(), text);
        let (found, faults): (Vec<_>, Vec<_>) = texts.map(|text| self.read_by_symbols(&text)).partition(Result::is_ok);
        match found.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] if matches!(own, Err(MoveFault::Impossible(_))) => faults.into_iter().next().unwrap_or(own),
            [] => own,
            [only] => Ok(only),
            ref several => Err(MoveFault::Ambiguous(several.iter().copied().cloned().collect())),
        }
    }

    fn read_by_symbols(&self, text: &str) -> Result<&Move, MoveFault> {
        if let Some(index) = self.labels.iter().position(|label| text.starts_with(&label.stem) && text == label.text())
        {
            return Ok(&self.moves[index]);
        }
        if self.rules.game().geometry.plan().levels.is_empty() {
            self.read_in_full(text)
        } else {
            self.read_on_levels(text)
        }
    }

    /// The one move that the text names, on whichever levels it leaves open.
    fn read_on_levels(&self, text: &str) -> Result<&Move, MoveFault> {
        let game = self.rules.game();
        let (mut found, mut faults) = (Vec::new(), Vec::new());
        for text in completions(game, text) {
            match self.read_in_full(&text) {
                Ok(played) => found.push(played),
                Err(MoveFault::Ambiguous(moves)) => found.extend(self.moves.iter().filter(|it| moves.contains(it))),
                Err(fault) => faults.push(fault),
            }
        }
        found.sort_unstable();
        found.dedup();
        // The likeliest meaning of an illegal move starts with one of the mover's pieces, and keeps to its level.
        let doubt = |fault: &MoveFault| match fault {
            MoveFault::NoSuchChoice(_)
            | MoveFault::Unfinished(..)
            | MoveFault::MustPromote(_)
            | MoveFault::Ambiguous(_) => 0,
            MoveFault::Illegal(Request::Travel(travel)) => {
                let own = self.position.pieces().filter(|(_, piece)| piece.side() == self.position.turn());
                let level = game.geometry.level(travel.to);
                let fitting = own.filter(|&(from, piece)| {
                    travel.may_start_on(game, from) && travel.kind.is_none_or(|kind| kind == piece.kind())
                });
                fitting.map(|(from, _)| 1 + u8::from(game.geometry.level(from) != level)).min().unwrap_or(3)
            }
            MoveFault::Illegal(_) | MoveFault::Impossible(_) => 4,
            MoveFault::Unreadable => 5,
        };
        match found[..] {
            [] => Err(faults.into_iter().min_by_key(doubt).unwrap_or(MoveFault::Unreadable)),
            [only] => Ok(only),
            _ => Err(MoveFault::Ambiguous(found.into_iter().cloned().collect())),
        }
    }

    fn read_in_full(&self, text: &str) -> Result<&Move, MoveFault> {
        let game = self.rules.game();
        let named: Vec<&Move> = self.moves.iter().filter(|played| is_called(game, played, text)).collect();
        match (&named[..], picks::split(text)) {
            ([only], _) => Ok(only),
            ([_, ..], _) => Err(MoveFault::Ambiguous(named.into_iter().cloned().collect())),
            // A `/` may also stand before a promotion.
            (_, (core, said)) if game.facts.has_changes && !said.is_empty() => {
                self.read_with(core, &said).or_else(|fault| self.read_with(text, &[]).map_err(|_| fault))
            }
            _ => self.read_with(text, &[]),
        }
    }

    /// `said` are the words of the move's first choices.
    fn read_with(&self, text: &str, said: &[&str]) -> Result<&Move, MoveFault> {
        let request = Request::read(self.rules.game(), text)?;
        let mut found: Vec<&Move> = match &request {
            Request::Castle { right } => {
                self.moves.iter().filter(|played| castles_right(played) == Some(*right)).collect()
            }
            Request::Travel(travel) => self.moves.iter().filter(|played| self.fits(travel, played)).collect(),
        };
        if !found.is_empty() && !found.iter().any(|played| picks::fit(self.rules.game(), played, said)) {
            return Err(MoveFault::NoSuchChoice(found.into_iter().cloned().collect()));
        }
        found.retain(|played| picks::fit(self.rules.game(), played, said));
        let is_complete = |played: &&Move| played.picks().count() == said.len();
        if found.iter().any(is_complete) && found.iter().all(|played| played.from == found[0].from) {
            found.retain(is_complete);
        }
        if let Request::Travel(travel) = &request {
            found = self.preferred(travel, found);
        }
        let is_one_move =
            found.iter().all(|it| (it.from, it.to, it.promotion) == (found[0].from, found[0].to, found[0].promotion));
        let is_silent_on_promotion =
            matches!(&request, Request::Travel(travel) if travel.promotion.is_none() && !travel.doubtful_plus);
        let owned = |found: Vec<&Move>| found.into_iter().cloned().collect();
        match found[..] {
            [] => Err(MoveFault::Illegal(request)),
            _ if is_silent_on_promotion && found.iter().all(|played| played.promotion.is_some()) => {
                Err(MoveFault::MustPromote(owned(found)))
            }
            [only] => Ok(only),
            _ if is_one_move && !found.iter().any(is_complete) => Err(MoveFault::Unfinished(said.len(), owned(found))),
            _ => Err(MoveFault::Ambiguous(owned(found))),
        }
    }

    /// Among one piece's moves, what the text leaves out is taken to be absent.
    fn preferred<'m>(&self, travel: &Travel, mut found: Vec<&'m Move>) -> Vec<&'m Move> {
        if travel.takes == Some(false) && !found.iter().all(|played| takes_anything(played)) {
            found.retain(|played| !takes_anything(played));
        }
        if found.iter().any(|played| played.from != found[0].from) {
            return found;
        }
        let game = self.rules.game();
        // A choice that is still open may be just what to remove.
        let is_open = found.iter().any(|played| !played.picks().eq(found[0].picks()));
        let mut prefer = |test: &dyn Fn(&Move) -> bool| {
            if found.iter().any(|played| test(played)) {
                found.retain(|played| test(played));
            }
        };
        prefer(&|played| self.label(played).target == travel.to);
        if travel.doubtful_plus {
            prefer(&|played| played.promotion.is_none() && !self.check_mark(played).is_empty());
            prefer(&|played| played.promotion.is_some());
        }
        prefer(&|played| played.promotion.is_some() == travel.promotion.is_some());
        prefer(&|played| is_open && played.picks().next().is_some() || removed_elsewhere(game, played).is_empty());
        found
    }

    /// Whether a move, legal or not, is such as `travel` asks for.
    pub fn fits(&self, travel: &Travel, played: &Move) -> bool {
        let game = self.rules.game();
        let kind = played.piece.kind();
        let (end, has_start) = (end_of(&game.geometry, played), travel.start(game).is_some());
        let arrives = match played.role {
            Role::Castle(partner) => has_start && [end, played.to, partner].contains(&travel.to),
            _ => end == travel.to || has_start && played.to == travel.to,
        };
        let promotes_as = |asked| match asked {
            Promoting::To(new) => {
                played.promotion == Some(new)
                    || played.promotion.is_none()
                        && played.picks().eq([Pick::Kind(new)])
                        && picks::entry_behind_partner(played).is_none()
            }
            Promoting::Marked(mark) => played.promotion.is_some_and(|new| promotion_mark(game, kind, new) == mark),
        };
        arrives
            && travel.kind.is_none_or(|asked| asked == kind)
            && played.from.map_or(travel.drops, |from| !travel.drops && travel.may_start_on(game, from))
            && travel.takes.is_none_or(|takes| if takes { takes_anything(played) } else { !played.captures() })
            && travel.promotion.is_none_or(promotes_as)
            && (travel.removals.is_empty() || travel.removals == removed_elsewhere(game, played))
            && travel.number.is_none_or(|number| self.contains(played) && self.label(played).number == Some(number))
    }
}

/// The text once for each piece whose alias it starts with or promotes to, with that piece's own symbol instead.
fn with_aliases_resolved<'a>(game: &'a Definition, text: &'a str) -> impl Iterator<Item = String> + 'a {
    let aliases = game.pieces.iter().flat_map(|piece| piece.aliases.iter().map(move |alias| (alias, &piece.symbol)));
    aliases.filter_map(move |(alias, symbol)| {
        let (before, from_symbol) = text.split_at(text.find('=').map_or(0, |sign| sign + 1));
        let rest = from_symbol.strip_prefix(alias.as_str())?;
        // A drop names what is in the hand, and `G@e5` must not drop a piece that only moves like it.
        let is_whole = !rest.starts_with(|letter: char| {
            letter.is_ascii_uppercase() || letter == '@' && game.piece_with_symbol(alias).is_some()
        });
        is_whole.then(|| format!("{before}{symbol}{rest}"))
    })
}

fn is_called(game: &Definition, played: &Move, text: &str) -> bool {
    played
        .picks()
        .any(|pick| matches!(pick, Pick::Action(_)) && picks::word(game, pick).eq_ignore_ascii_case(text.trim()))
}

/// Whether algebraic notation gives the move an `x`.
pub(super) fn takes_anything(played: &Move) -> bool {
    played.captures() || played.removed().next().is_some()
}
