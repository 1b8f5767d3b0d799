//! The pest parser, and a convenient view of what one of its rules matched.

use pest::iterators::Pair;

use super::tree::{Numeral, Word};
use crate::diagnostic::Span;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/variant.pest"]
pub(super) struct VariantParser;

/// A rule's match, in a text that lies at `origin` in its file.
#[derive(Clone)]
pub(super) struct Match<'t> {
    pub pair: Pair<'t, Rule>,
    pub origin: Span,
}

impl<'t> Match<'t> {
    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn span(&self) -> Span {
        self.origin.part(self.pair.as_span().start()..self.pair.as_span().end())
    }

    pub fn parts(&self) -> impl Iterator<Item = Match<'t>> + use<'t> {
        let origin = self.origin;
        self.pair.clone().into_inner().map(move |pair| Match { pair, origin })
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Match<'t>> + use<'t> {
        self.parts().filter(move |part| part.rule() == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<Match<'t>> {
        self.all(rule).next()
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// A part that the grammar requires.
    pub fn the(&self, rule: Rule) -> Match<'t> {
        self.find(rule).expect("the grammar requires this part")
    }

    /// The first part, of a rule that always has one.
    pub fn first(&self) -> Match<'t> {
        self.parts().next().expect("the grammar requires a part")
    }

    /// The first and the last of the parts that the grammar requires once or twice.
    pub fn ends(&self, rule: Rule) -> (Match<'t>, Match<'t>) {
        (self.the(rule), self.all(rule).last().unwrap_or_else(|| self.the(rule)))
    }

    pub fn word(&self) -> Word {
        let written = self.pair.as_str();
        if self.rule() != Rule::text {
            return Word { text: written.to_owned(), span: self.span() };
        }
        let width = |quote: Option<char>| quote.map_or(0, char::len_utf8);
        let inside = width(written.chars().next())..written.len() - width(written.chars().next_back());
        Word { text: unescaped(&written[inside.clone()]), span: self.span().part(inside) }
    }

    pub fn words(&self, rule: Rule) -> Vec<Word> {
        self.all(rule).map(|part| part.word()).collect()
    }

    pub fn numeral(&self) -> Numeral {
        Numeral { value: self.pair.as_str().parse().unwrap_or(u64::MAX), span: self.span() }
    }
}

/// Whether the grammar takes this for a space. Web pages are full of unusual ones.
pub(crate) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

fn unescaped(written: &str) -> String {
    let mut letters = written.chars().peekable();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        text.push(match letter {
            '\\' => letters.next_if(|next| matches!(next, '"' | '\\')).unwrap_or(letter),
            _ if letter.is_whitespace() => ' ',
            _ => letter,
        });
    }
    text
}
