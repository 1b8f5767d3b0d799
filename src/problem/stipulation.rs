//! What a problem asks for, written as problemists do: `#2`, `s#3`, `h=2.5`, `ser-h#7`.

use std::fmt;
use std::str::FromStr;

use crate::board::Side;
use crate::diagnostic::quoted;

/// The most moves of one side.
const MAX_MOVES: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stipulation {
    pub(super) play: Play,
    pub(super) aim: Aim,
    /// The most turns, of both sides together.
    pub(super) length: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Play {
    /// The first side reaches the aim against any defence.
    Direct,
    /// The first side forces the other to reach it.
    Selfish,
    /// The sides work together, and the last to move reaches it.
    Help,
    /// The first side makes all the moves.
    Series,
    /// The first side makes all moves but the last.
    SeriesHelp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Mate,
    Stalemate,
    /// By any ending of the game.
    Win,
}

/// Longer spellings come before those that they start with. The first spelling of each is the usual one.
const PLAYS: [(&str, Play); 7] = [
    ("ser-h", Play::SeriesHelp),
    ("ser-", Play::Series),
    ("h", Play::Help),
    ("s", Play::Selfish),
    ("", Play::Direct),
    ("help", Play::Help),
    ("self", Play::Selfish),
];
const AIMS: [(&str, Aim); 6] = [
    ("#", Aim::Mate),
    ("=", Aim::Stalemate),
    ("win", Aim::Win),
    ("mate", Aim::Mate),
    ("‡", Aim::Mate),
    ("stalemate", Aim::Stalemate),
];

impl Stipulation {
    pub(super) fn is_forced(self) -> bool {
        matches!(self.play, Play::Direct | Play::Selfish)
    }

    pub(super) fn is_series(self) -> bool {
        matches!(self.play, Play::Series | Play::SeriesHelp)
    }

    /// The side that reaches the aim, if `first` moves first.
    pub(super) fn victor(self, first: Side) -> Side {
        match self.play {
            Play::Direct | Play::Series => first,
            Play::Help if self.length % 2 == 1 => first,
            Play::Selfish | Play::Help | Play::SeriesHelp => !first,
        }
    }

    /// The lengths of the same stipulation with fewer moves, and then its own.
    pub(super) fn lengths(self) -> impl Iterator<Item = u8> {
        let (shortest, step) = match self.play {
            Play::Series => (1, 1),
            Play::SeriesHelp => (2, 1),
            Play::Direct | Play::Selfish | Play::Help => (2 - self.length % 2, 2),
        };
        (shortest..=self.length).step_by(step)
    }

    pub(super) fn cut_to(self, length: u8) -> Stipulation {
        Stipulation { length, ..self }
    }

    /// Its number, as it is written.
    pub(super) fn moves(self) -> String {
        match self.play {
            Play::Help if self.length % 2 == 1 => format!("{}.5", self.length / 2),
            Play::Direct | Play::Selfish | Play::Help => self.length.div_ceil(2).to_string(),
            Play::Series => self.length.to_string(),
            Play::SeriesHelp => (self.length - 1).to_string(),
        }
    }
}

impl FromStr for Stipulation {
    type Err = String;

    fn from_str(written: &str) -> Result<Stipulation, String> {
        let text: String = written.split_whitespace().collect::<String>().to_lowercase();
        let pairs = PLAYS.iter().flat_map(|play| AIMS.iter().map(move |aim| (play, aim)));
        let mut readings = pairs.filter_map(|(&(prefix, play), &(sign, aim))| {
            Some((play, aim, text.strip_prefix(prefix)?.strip_prefix(sign)?))
        });
        let (play, aim, number) = readings.next().ok_or_else(|| {
            let fault = match text.is_empty() {
                true => "the stipulation is missing".to_owned(),
                false => format!("{} is no stipulation that Wazir knows", quoted(written)),
            };
            format!(
                "{fault}; write the play (nothing, `s`, `h`, `ser-` or `ser-h`), the aim (`#`, `=` or `win`) and the \
                 number of moves, as in `#2` or `ser-h=7`"
            )
        })?;
        let half = number.strip_suffix(".5").or(number.strip_suffix(",5"));
        if half.is_some() && play != Play::Help {
            return Err("only help play can have half a move, as in `h#2.5`".to_owned());
        }
        let fewest = u8::from(half.is_none());
        let moves = half.unwrap_or(number).parse().ok().filter(|moves| (fewest..=MAX_MOVES).contains(moves));
        let moves: u8 =
            moves.ok_or(format!("{} must end in a number of moves from 1 to {MAX_MOVES}", quoted(written)))?;
        let length = match play {
            // A game may be won by the loser's move, as when it must take the last piece.
            Play::Direct => 2 * moves - u8::from(aim != Aim::Win),
            Play::Selfish | Play::Help => 2 * moves + u8::from(half.is_some()),
            Play::Series => moves,
            Play::SeriesHelp => moves + 1,
        };
        Ok(Stipulation { play, aim, length })
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = PLAYS.iter().find(|(_, play)| *play == self.play).map_or("", |(prefix, _)| prefix);
        let sign = AIMS.iter().find(|(_, aim)| *aim == self.aim).map_or("", |(sign, _)| sign);
        write!(f, "{prefix}{sign}{}", self.moves())
    }
}
