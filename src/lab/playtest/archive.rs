//! The games of a play-test as PGN, with tags that let shards be checked and merged.

use super::Plan;
use super::summary::Points;
use crate::compile::BuiltIn;
use crate::diagnostic::quoted;
use crate::game::pgn::Record;
use crate::game::{Game, Origin, Variant, result_text};
use crate::text::fingerprint;

const PLAN: &str = "Playtest";
const SET: &str = "PlaytestSet";
const RULES: &str = "PlaytestRules";
const QUICK: &str = "PlaytestQuick";
const NUMBER: &str = "Round";

/// Which game of which play-test a game is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub plan: Plan,
    /// Which set of options, from 0.
    pub set: usize,
    pub number: u32,
    /// How the same game went with less search. The first release did not play it.
    pub quick: Option<Points>,
}

impl Label {
    /// The game as PGN, with a blank line after it and without the text of its rules.
    pub fn write(&self, game: &Game) -> String {
        let (plan, set, number) = (self.plan.to_string(), (self.set + 1).to_string(), self.number.to_string());
        let rules = rules_print(game.variant());
        let mut tags = vec![("Event", "Play-test"), ("White", "Wazir"), ("Black", "Wazir")];
        tags.extend([(NUMBER, &*number), (PLAN, &plan), (SET, &set), (RULES, &rules)]);
        tags.extend(self.quick.map(|points| (QUICK, points.text())));
        tags.extend(game.outcome().is_none().then_some(("Termination", "unterminated")));
        game.to_bare_pgn(&tags) + "\n"
    }

    pub fn read(record: &Record) -> Result<Label, String> {
        let tag = |name| record.tag(name).ok_or(format!("this game has no `{name}` tag, so no play-test saved it"));
        let bad = |name: &str| format!("the `{name}` tag is not as a play-test writes it");
        let plan: Plan = tag(PLAN)?.parse().map_err(|()| bad(PLAN))?;
        let set = tag(SET)?.parse().ok().filter(|set| (1..=plan.sets).contains(set)).ok_or_else(|| bad(SET))?;
        let number = tag(NUMBER)?.parse().ok().filter(|n| (1..=plan.games).contains(n)).ok_or_else(|| bad(NUMBER))?;
        let quick = record.tag(QUICK).map(|text| Points::read(text).ok_or_else(|| bad(QUICK))).transpose()?;
        Ok(Label { plan, set: set - 1, number, quick })
    }
}

/// Plays a saved game again, and makes sure that it is whole and was played by these rules.
pub(super) fn replay(record: &Record, plan: &Plan, variant: &Variant) -> Result<Game, String> {
    if record.tag(RULES) != Some(&rules_print(variant)) && !names_these_rules(record, variant) {
        let name = quoted(variant.name());
        return Err(format!("this game was not played by the rules that {name} has now, or not with the same options"));
    }
    let mut game = record.play(variant).map_err(|error| error.message)?;
    game.declare(None);
    let (outcome, plies) = (game.outcome(), game.moves().len());
    if outcome.is_none() && plies < plan.max_plies as usize {
        return Err("this game breaks off before its end".to_owned());
    }
    if plies > plan.max_plies as usize || record.result() != result_text(outcome.as_ref()) {
        return Err(format!("the moves of this game do not lead to its result, {}", quoted(record.result())));
    }
    Ok(game)
}

/// Built-in files change from release to release, and the print with them. Then it is the replay that vouches for them.
fn names_these_rules(record: &Record, variant: &Variant) -> bool {
    let is_named = || match variant.origin() {
        Origin::Shipped(name) => record.shipped_game() == Some(name),
        // The first release kept no checksum of a user's own files.
        _ => record.has_own_rules() && variant.sources().names().any(|name| BuiltIn::named(name).is_some()),
    };
    record.options() == variant.definition().about.chosen && record.was_played_by(variant).unwrap_or_else(is_named)
}

/// Changes with the text of any of the variant's files, and with its options.
fn rules_print(variant: &Variant) -> String {
    let options = variant.definition().about.chosen.iter().map(String::as_str);
    format!("{:016x}", fingerprint(variant.sources().texts().chain(options)))
}
