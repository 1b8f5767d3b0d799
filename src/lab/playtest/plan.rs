//! Everything that decides which games a play-test has, and how they are shared out.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::quoted;
use crate::text::fingerprint;

/// The quicker games of a round, those that test the figure and those at odds, get this share of the nodes.
const QUICKER: u64 = 4;

/// Displays as the words that a saved game carries, which [`FromStr`] reads back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub seed: u64,
    /// For each set of options.
    pub games: u32,
    /// How many positions the players may look at for one move.
    pub nodes: u64,
    pub max_plies: u32,
    /// How many sets of options are compared; one if none are.
    pub sets: usize,
    /// A [`fingerprint`] of the FEN and the moves that were asked for.
    pub start: u64,
    /// Of the program, since another may play other moves.
    pub version: String,
}

impl Default for Plan {
    fn default() -> Plan {
        let (start, version) = (fingerprint(["", ""]), env!("CARGO_PKG_VERSION").to_owned());
        Plan { seed: 1, games: 400, nodes: 4_000, max_plies: 400, sets: 1, start, version }
    }
}

impl Plan {
    /// The default where there are further games to play, or only one core.
    pub fn lighter() -> Plan {
        Plan { nodes: 1_000, ..Plan::default() }
    }

    pub fn quick_nodes(&self) -> u64 {
        self.nodes.div_ceil(QUICKER)
    }

    /// The first setting in which two plans differ, as each has it.
    pub fn difference(&self, other: &Plan) -> Option<(String, String)> {
        let (a, b) = (self.to_string(), other.to_string());
        a.split(' ').zip(b.split(' ')).find(|(a, b)| a != b).map(|(a, b)| (quoted(a), quoted(b)))
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Plan { seed, games, nodes, max_plies, sets, start, version } = self;
        write!(f, "seed={seed} games={games} nodes={nodes} max-plies={max_plies} ")?;
        write!(f, "sets={sets} start={start:x} version={version}")
    }
}

impl FromStr for Plan {
    type Err = ();

    fn from_str(text: &str) -> Result<Plan, ()> {
        let mut words = text.split(' ');
        let mut field = |name: &str| words.next()?.strip_prefix(name)?.strip_prefix('=');
        let mut read = || {
            Some(Plan {
                seed: field("seed")?.parse().ok()?,
                games: field("games")?.parse().ok()?,
                nodes: field("nodes")?.parse().ok()?,
                max_plies: field("max-plies")?.parse().ok()?,
                sets: field("sets")?.parse().ok()?,
                start: u64::from_str_radix(field("start")?, 16).ok()?,
                version: field("version")?.to_owned(),
            })
        };
        read().filter(|plan| plan.to_string() == text).ok_or(())
    }
}

/// One of several equal parts of a play-test, written `2/8` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// The numbers of its games, which also count from 1.
    pub fn numbers(self, games: u32) -> impl Iterator<Item = u32> {
        (self.index..=games).step_by(self.count as usize)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Shard { index, count }),
            Some(_) => Err("shards count from 1, so that the shards of four are 1/4, 2/4, 3/4 and 4/4"),
            None => Err("a shard is written as in 2/8, for the second of eight"),
        }
    }
}
