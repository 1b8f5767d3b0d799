//! The statements that turn a base's rules into an outline's, with the endings in the right order.

use super::base::{Base, Block};
use super::block;
use crate::import::outline::{Outline, Rule, words};

/// The base's blocks that stay, and the outline's rules that have to be written.
pub(super) struct Revision<'a> {
    outline: &'a Outline,
    kept: Vec<&'a Block>,
    dropped: Vec<&'a str>,
}

/// A rule without the reason that it gives players.
fn essence(rule: &str) -> String {
    match (rule.find(" by \""), rule.rfind('"')) {
        (Some(start), Some(end)) => format!("{}{}", &rule[..start], &rule[end + 1..]),
        _ => rule.to_owned(),
    }
}

fn counter_name(rule: &str) -> Option<&str> {
    words(rule.strip_prefix("counter ")?).next()
}

impl<'a> Revision<'a> {
    /// `None` if a block that has to go has no name. `dead_draws` is the block of chess that declares them.
    pub fn plan(base: &'a Base, outline: &'a Outline, dead_draws: Option<&Block>) -> Option<Self> {
        let mut revision = Revision { outline, kept: base.blocks.iter().collect(), dropped: Vec::new() };
        let is_welcome = |block: &Block| outline.has_dead_draws && dead_draws.is_some_and(|it| it.lines == block.lines);
        loop {
            let is_foreign =
                |block: &&Block| !is_welcome(block) && !block.lines.iter().all(|line| revision.allows(line));
            let foreign = revision.kept.iter().position(is_foreign);
            let Some(at) = foreign.or_else(|| revision.overwritten()).or_else(|| revision.out_of_order()) else {
                return Some(revision);
            };
            revision.dropped.push(revision.kept.remove(at).name.as_deref()?);
        }
    }

    fn index_of(&self, line: &str) -> Option<usize> {
        let line = essence(line);
        self.outline.rules.iter().position(|rule| essence(&rule.text) == line)
    }

    /// Whether an inherited line is one of the outline's, or a counter that one of them replaces.
    fn allows(&self, line: &str) -> bool {
        let is_replaced = |name| self.outline.rules.iter().any(|rule| counter_name(&rule.text) == Some(name));
        self.index_of(line).is_some() || counter_name(line).is_some_and(is_replaced)
    }

    /// The kept lines that are rules of the outline: where each stands in it, and its block among the kept.
    fn inherited(&self) -> Vec<(usize, usize)> {
        let lines = self.kept.iter().enumerate().flat_map(|(at, block)| block.lines.iter().map(move |line| (line, at)));
        let mut counters = Vec::new();
        // Of two counters with one name, the later file's is the one in force.
        let is_in_force = |(line, _): &(&'a String, usize)| {
            counter_name(line).is_none_or(|name| {
                counters.push(name);
                !counters[..counters.len() - 1].contains(&name)
            })
        };
        lines.filter(is_in_force).filter_map(|(line, at)| Some((self.index_of(line)?, at))).collect()
    }

    fn missing(&self) -> Vec<usize> {
        let inherited = self.inherited();
        (0..self.outline.rules.len()).filter(|index| inherited.iter().all(|(had, _)| had != index)).collect()
    }

    fn is_kept(&self, name: &str) -> Option<usize> {
        self.kept.iter().position(|block| block.name.as_deref() == Some(name))
    }

    /// A kept block whose name one of the missing rules needs. A counter replaces another by itself.
    fn overwritten(&self) -> Option<usize> {
        let missing = self.missing().into_iter().map(|index| &self.outline.rules[index]);
        missing.filter(|rule| counter_name(&rule.text).is_none()).find_map(|rule| self.is_kept(rule.block))
    }

    /// A kept block with an ending that would be tried too late.
    fn out_of_order(&self) -> Option<usize> {
        let rules = &self.outline.rules;
        let mut earlier = self.missing();
        self.inherited().into_iter().find_map(|(index, at)| {
            let must_follow = |&other: &usize| {
                let (first, second) = (&rules[index], &rules[other]);
                let is_next_in_block = first.block == second.block && first.stage == second.stage && index < other;
                is_next_in_block && is_ending(first) || first.stage.is_some() && first.stage < second.stage
            };
            let is_late = earlier.iter().any(must_follow);
            earlier.push(index);
            is_late.then_some(at)
        })
    }

    /// The names of the blocks to remove, and the blocks to write. Only those that need a name get one.
    pub fn statements(&self, has_children: bool) -> (Vec<&'a str>, Vec<String>) {
        let name = |rule: &Rule| {
            let is_needed = has_children || self.dropped.contains(&rule.block);
            (is_needed && self.is_kept(rule.block).is_none()).then_some(rule.block)
        };
        let missing: Vec<&Rule> = self.missing().into_iter().map(|index| &self.outline.rules[index]).collect();
        let statement = |rules: &[&Rule]| {
            let heading = name(rules[0]).map_or("rules".to_owned(), |name| format!("rules {name}"));
            block(&heading, &rules.iter().map(|rule| rule.text.clone()).collect::<Vec<_>>())
        };
        let is_rewritten = |dropped: &str| missing.iter().any(|rule| rule.block == dropped);
        let removed = self.dropped.iter().copied().filter(|dropped| !is_rewritten(dropped)).collect();
        (removed, missing.chunk_by(|a, b| name(a) == name(b)).map(statement).collect())
    }
}

fn is_ending(rule: &Rule) -> bool {
    matches!(words(&rule.text).next(), Some("win" | "lose" | "draw"))
}
