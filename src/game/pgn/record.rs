//! One game of a PGN text, read but not yet played.

use indexmap::IndexMap;

use super::{DEFAULT_GAME, DEFAULT_GAME_ALIASES, OWN_TAGS, PgnError};
use crate::board::Side;
use crate::diagnostic::quoted;
use crate::game::{Game, Outcome, Variant};

/// Values and moves come with the numbers of their lines.
#[derive(Debug, Default)]
pub(crate) struct Record {
    pub line: usize,
    pub(super) tags: IndexMap<String, (String, usize)>,
    pub(super) moves: Vec<(String, usize)>,
    /// What ends the moves.
    pub(super) result: Option<String>,
}

fn simplified(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a `Variant` tag means the game with this name. Programs differ in case, spaces and hyphens.
pub(crate) fn names_game(tag: &str, name: &str) -> bool {
    let simple = simplified(tag);
    tag == name || !simple.is_empty() && simple == simplified(name)
}

impl Record {
    /// The name of the game, which is chess unless a tag says otherwise.
    pub fn game_name(&self) -> &str {
        let is_default =
            |name: &&str| self.file().is_none() && DEFAULT_GAME_ALIASES.contains(&simplified(name).as_str());
        self.tag("Variant").filter(|name| !is_default(name)).unwrap_or(DEFAULT_GAME)
    }

    pub fn says_which_game(&self) -> bool {
        self.tag("Variant").is_some()
    }

    /// The file that the rules were read from when the game was saved.
    pub fn file(&self) -> Option<&str> {
        self.tag("VariantFile")
    }

    pub fn options(&self) -> Vec<String> {
        self.tag("VariantOptions").iter().flat_map(|list| list.split(',')).map(|name| name.trim().to_owned()).collect()
    }

    /// The tags that a game does not write for itself, such as the players' names.
    pub fn other_tags(&self) -> Vec<(String, String)> {
        let others = self.tags.iter().filter(|(name, _)| !OWN_TAGS.contains(&name.as_str()));
        others.map(|(name, (value, _))| (name.clone(), value.clone())).collect()
    }

    /// The result as it is written.
    pub fn result(&self) -> &str {
        self.result.as_deref().filter(|&result| result != "*").or(self.tag("Result")).unwrap_or("*")
    }

    /// Plays the main line, on through draws that the players did not claim.
    pub fn play(&self, variant: &Variant) -> Result<Game, PgnError> {
        let mut game = self.start(variant)?;
        for (text, line) in &self.moves {
            game.play_on(text).map_err(|error| {
                let state = &game.board().state;
                let message = format!("{}'s move {}: {error}", state.turn, state.turn_number);
                PgnError { line: *line, message, cause: Some(error) }
            })?;
        }
        if game.outcome().is_none() {
            game.declare(self.declared_outcome());
        }
        Ok(game)
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(|(value, _)| value.trim()).filter(|value| !value.is_empty())
    }

    fn start(&self, variant: &Variant) -> Result<Game, PgnError> {
        let fault = |tag: &str, message: String| PgnError::new(self.tags[tag].1, message);
        let seed = self.tag("Seed").map(|seed| {
            seed.parse().map_err(|_| fault("Seed", format!("the seed must be a whole number, not {}", quoted(seed))))
        });
        let seed = seed.transpose()?;
        match self.tag("FEN").map(|fen| variant.position(fen)) {
            None => Ok(Game::from_seed(variant, seed)),
            Some(Ok(start)) => Ok(Game::new(start).with_seed(seed)),
            Some(Err(error)) => Err(fault("FEN", format!("bad FEN: {error}"))),
        }
    }

    fn declared_outcome(&self) -> Option<Outcome> {
        let winner = match self.result() {
            "1-0" => Some(Side::White),
            "0-1" => Some(Side::Black),
            "1/2-1/2" => None,
            _ => return None,
        };
        let reason = self.tag("Termination").filter(|reason| !reason.eq_ignore_ascii_case("normal"));
        Some(Outcome::declared(winner, reason.unwrap_or("the recorded result")))
    }
}
