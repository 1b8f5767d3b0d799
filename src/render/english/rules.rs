//! The sentences that describe a game as a whole.

use super::Voice;
use super::conditions::pick;
use super::grammar::{distinct, indefinite, paragraphs};
use super::regions::by_side;
use crate::board::{Bits, PerSide, Wrap};
use crate::diagnostic::listed;
use crate::ir::{Compulsion, Condition, Definition, Ending, Hands, Number, Squares, Verdict, Whose};

/// The game's name, with the options in force.
pub(crate) fn title(game: &Definition) -> String {
    match &game.about.chosen[..] {
        [] => game.about.name.clone(),
        chosen => format!("{}, with {}", game.about.name, listed(chosen, "and")),
    }
}

/// What the file says about its blocks of rules, where no ending says it already.
pub(crate) fn notes(game: &Definition) -> Vec<String> {
    let said = endings(game);
    let notes = game.about.rule_notes.iter().map(|note| paragraphs(note).join(" "));
    distinct(notes.filter(|note| !note.is_empty() && !said.contains(note)))
}

/// Who invented the game and where it is published, as far as the file says.
pub(crate) fn credits(game: &Definition) -> Vec<String> {
    let stopped = |label: &str, text: &String| format!("{label} {text}{}", pick(text.ends_with('.'), "", "."));
    let author = game.about.author.iter().map(|author| stopped("Invented by", author));
    author.chain(game.about.source.iter().map(|source| stopped("Source:", source))).collect()
}

/// What a picture of the starting position does not show.
pub(crate) fn setup(game: &Definition) -> Vec<String> {
    let geometry = &game.geometry;
    let mut said = vec![format!("The board is {} squares wide and {} high.", geometry.files(), geometry.ranks())];
    if geometry.squares().count() as usize != geometry.cell_count() {
        said.push("Leaps pass over its missing squares; slides stop at them.".to_string());
    }
    match geometry.wrap() {
        Wrap::None => {}
        Wrap::Files => said.push("Its left and right edges are joined.".to_string()),
        Wrap::FilesAndRanks => said.push("Its opposite edges are joined.".to_string()),
    }
    if let Some(shuffle) = &game.setup.shuffle {
        let (squares, _) = by_side(&PerSide([shuffle.squares; 2]), geometry);
        let so = Voice::of_move(game).proviso(", so that", &shuffle.condition);
        said.push(format!("Before play, White's pieces on {squares} are shuffled{so}. Black's mirror them."));
    }
    said
}

/// The rules for all pieces, but for endings.
pub(crate) fn rules(game: &Definition) -> Vec<String> {
    let (voice, rules) = (Voice::of_move(game), &game.rules);
    let mut said: Vec<String> = voice.check().into_iter().collect();
    if game.pieces.iter().any(|piece| !piece.castles.is_empty()) {
        let safe = pick(game.facts.royals.is_empty(), "", " You may not castle out of check, or through it.");
        said.push(format!(
            "To castle, both pieces must be unmoved, and the squares that they cross or land on empty.{safe}"
        ));
    }
    match rules.hands {
        Hands::Discarded => {}
        Hands::Demoted => said.push("A piece that you capture goes to your hand, and loses any promotion.".to_string()),
        Hands::Unchanged => {
            said.push("A piece that you capture goes to your hand, and keeps any promotion.".to_string())
        }
    }
    if game.facts.has_hands {
        said.push("In place of a move, you may drop a piece from your hand on an empty square.".to_string());
    }
    for rule in rules.triggers.iter().filter(|rule| rule.movers.is_none()) {
        said.push(format!(
            "Every {} also {}.",
            pick(rule.needs_victims, "capture", "move"),
            voice.effects(&rule.effects)
        ));
    }
    for rule in rules.forbids.iter().filter(|rule| rule.movers.is_none()) {
        said.push(format!("A move is illegal{}.", voice.proviso(" if", &rule.condition)));
    }
    said.extend(rules.compulsions.iter().map(|rule| voice.compulsion(rule)));
    distinct(said)
}

/// The endings, in the order in which they are tried.
pub(crate) fn endings(game: &Definition) -> Vec<String> {
    let endings = &game.rules.endings;
    let mut said: Vec<String> = endings.iter().map(|ending| Voice::of_move(game).ending(ending)).collect();
    let covers = |stuck: Condition| endings.iter().any(|ending| ending.condition == stuck);
    let mate_is_covered = game.facts.royals.is_empty() || covers(Condition::Checkmated(Whose::Friend));
    if !(mate_is_covered && covers(Condition::Stalemated(Whose::Friend))) {
        said.push(format!(
            "{} game is drawn if the player to move cannot.",
            pick(said.is_empty(), "The", "Otherwise, the")
        ));
    }
    distinct(said)
}

impl Voice<'_> {
    fn check(self) -> Option<String> {
        let royals = &self.game.facts.royals;
        let several = royals.iter().count() > 1
            || royals.iter().any(|kind| self.game.facts.kind(kind).start_count.0.iter().any(|&count| count > 1));
        let names = self.names(royals.iter(), "or");
        let threatened = match (several, self.game.rules.check_needs_all_royals) {
            (_, true) => format!("every {names} that you have"),
            (true, false) => format!("{} of yours", indefinite(&names)),
            (false, false) => format!("your {names}"),
        };
        let rule =
            format!("You are in check if your opponent could capture {threatened}. No move may leave you in check.");
        (!royals.is_empty()).then_some(rule)
    }

    fn compulsion(self, rule: &Compulsion) -> String {
        match &rule.score {
            Number::Holds(Condition::Any(Squares::Victims)) => "If you can capture, you must.".to_string(),
            Number::Holds(condition) => {
                format!("If you can, you must make a move where {}.", self.condition(condition))
            }
            Number::Count(Squares::Victims) => "You must capture as many pieces as you can.".to_string(),
            score => format!("You must choose a move that makes {} as high as it can be.", self.number(score)),
        }
    }

    fn ending(self, ending: &Ending) -> String {
        let verdict = match ending.verdict {
            Verdict::Win => "You win",
            Verdict::Lose => "You lose",
            Verdict::Draw if ending.lack_of_material => "The game is drawn by lack of material",
            Verdict::Draw => "The game is drawn",
        };
        let condition = match (&ending.condition, ending.verdict) {
            (Condition::Stalemated(_), Verdict::Draw) if !self.game.facts.royals.is_empty() => {
                " if either player is stalemated".to_string()
            }
            (condition, _) => self.proviso(" if", condition),
        };
        // An inventor's own words beat a long condition spelled out.
        match paragraphs(&ending.description).join(" ") {
            described if described.is_empty() => format!("{verdict}{condition}."),
            described => described,
        }
    }
}
