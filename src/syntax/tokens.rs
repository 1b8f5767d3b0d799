//! Cuts a file into statements' words, braces and comments, joining the lines that go on.

use pest::Parser;

use super::MAX_NESTING;
use super::forms::{Form, Within};
use super::parser::{Match, Rule, VariantParser, is_space};
use crate::diagnostic::{Code, Diagnostic, FileId, Span, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Words,
    Open,
    Close,
    Semicolon,
    Comment,
    Description,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
    pub line: usize,
    pub starts_line: bool,
    /// How far its line is indented; for a statement of several lines, its first.
    pub indent: usize,
    /// Whether its brackets or quotes are at fault, which has been reported.
    pub broken: bool,
}

impl Token {
    pub fn is_remark(&self) -> bool {
        matches!(self.kind, Kind::Comment | Kind::Description)
    }
}

/// Words that join what stands before them to what follows, even across a line end.
const JOINERS: [&str; 20] = [
    "and", "or", "if", "else", "except", "since", "&", "|", "+", "-", "*", "=", "!=", "<", "<=", ">", ">=", "in",
    "not", "onto",
];

/// Statements that start with a word which an older file may have as a name.
const NEWER_STATEMENTS: [&str; 2] = ["levels", "seat"];

pub(super) fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

pub(super) fn heads_picture(statement: &str) -> bool {
    first_word(statement) == "board"
}

fn pieces_of(text: &str, file: FileId) -> Match<'_> {
    let pair = VariantParser::parse(Rule::outline, text).ok().and_then(|mut pairs| pairs.next());
    Match { pair: pair.expect("any text has an outline"), origin: Span::new(file, 0..text.len()) }
}

/// Each line of a statement, with single spaces and straight quotes, and the comment after it.
pub(super) fn tidy_lines(statement: &str) -> Vec<(String, Option<&str>)> {
    let mut lines: Vec<(String, Option<&str>)> = Vec::new();
    let mut end = 0;
    for part in pieces_of(statement, FileId::default()).parts() {
        let (text, range) = (part.pair.as_str().trim_end_matches(is_space), part.span().range());
        match (part.rule(), lines.last_mut()) {
            (Rule::words, _) => lines.push((tidy_words(statement, &part), None)),
            (Rule::EOI, _) => {}
            (_, Some(line)) if !statement[end..range.start].contains('\n') => line.1 = Some(text),
            _ => lines.push((String::new(), Some(text))),
        }
        end = range.end;
    }
    lines
}

fn tidy_words(statement: &str, words: &Match) -> String {
    let mut tidy = String::new();
    let mut add = |plain: &str, quoted: &str| {
        for letter in plain.chars() {
            if !is_space(letter) {
                tidy.push(letter);
            } else if !tidy.ends_with(' ') {
                tidy.push(' ');
            }
        }
        tidy += quoted;
    };
    let mut end = words.span().range().start;
    for text in words.all(Rule::text) {
        add(&statement[end..text.span().range().start], &format!("\"{}\"", &statement[text.word().span.range()]));
        end = text.span().range().end;
    }
    add(&statement[end..words.span().range().end], "");
    tidy
}

pub(super) fn tokens(text: &str, file: FileId, faults: &mut Vec<Diagnostic>) -> Vec<Token> {
    let outline = pieces_of(text, file);
    let mut joiner = Joiner { text, tokens: Vec::new(), current: None, brackets: Vec::new(), faults };
    let (mut line, mut indent, mut end) = (0, 0, 0);
    let mut in_picture = false;
    for part in outline.parts() {
        let kind = match part.rule() {
            Rule::words => Kind::Words,
            Rule::open_brace => Kind::Open,
            Rule::close_brace => Kind::Close,
            Rule::semicolon => Kind::Semicolon,
            Rule::comment => Kind::Comment,
            Rule::description => Kind::Description,
            _ => break,
        };
        let span = part.span();
        let gap = &text[end..span.start as usize];
        let starts_line = end == 0 || gap.contains('\n');
        if starts_line {
            line += gap.matches('\n').count();
            let margin = gap.rsplit('\n').next().unwrap_or_default();
            indent = margin.chars().map(|space| if space == '\t' { 4 } else { 1 }).sum();
        }
        end = span.end as usize;
        if matches!(kind, Kind::Open | Kind::Close) {
            in_picture = kind == Kind::Open && heads_picture(joiner.current_text());
        }
        let token = Token { kind, span, line, starts_line, indent, broken: false };
        match kind {
            Kind::Words if !in_picture => joiner.add_words(token, &part),
            Kind::Comment | Kind::Description => joiner.tokens.push(token),
            _ => {
                joiner.end_statement();
                joiner.tokens.push(token);
            }
        }
    }
    joiner.end_statement();
    joiner.tokens
}

struct Joiner<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// The statement that may yet go on. Only remarks follow it in `tokens`.
    current: Option<usize>,
    /// Its open brackets.
    brackets: Vec<Span>,
    faults: &'a mut Vec<Diagnostic>,
}

impl Joiner<'_> {
    fn current_text(&self) -> &str {
        self.current.map_or("", |index| &self.text[self.tokens[index].span.range()])
    }

    fn add_words(&mut self, token: Token, words: &Match) {
        match self.current.filter(|_| self.goes_on(words.pair.as_str())) {
            Some(index) => {
                self.tokens.truncate(index + 1);
                self.tokens[index].span.end = token.span.end;
            }
            None => {
                self.end_statement();
                self.current = Some(self.tokens.len());
                self.tokens.push(token);
            }
        }
        for part in words.parts() {
            match part.rule() {
                Rule::opening if self.brackets.len() == MAX_NESTING => self.spoil(|_| super::too_deep(part.span())),
                Rule::opening => self.brackets.push(part.span()),
                Rule::closing if self.brackets.pop().is_none() => self.spoil(|joiner| joiner.closes_nothing(&part)),
                Rule::lone_quote => self.spoil(|_| {
                    Diagnostic::new(Code::Unbalanced, part.span(), "this quotation mark has no partner")
                        .help("text stands between two of them, on one line: \"like this\"")
                }),
                _ => {}
            }
        }
    }

    fn closes_nothing(&self, closing: &Match) -> Diagnostic {
        let message = format!("this {} closes nothing", quoted(closing.pair.as_str()));
        let fault = Diagnostic::new(Code::Unbalanced, closing.span(), message);
        match (self.likely_opening(closing.span()), self.first_of_several_lines(closing.span())) {
            (Some(at), _) => fault.also(at, "a bracket seems to be missing on this line"),
            (None, Some(at)) => fault.also(at, "a bracket may be missing from this line on"),
            (None, None) => fault,
        }
    }

    /// For a closing bracket that starts a line, the end of the line above that lacks an opening one: the first of
    /// the statement, unless another closes more than it opens.
    fn likely_opening(&self, closing: Span) -> Option<Span> {
        let index = self.current.filter(|&index| self.tokens[index].span.start == closing.start)?;
        let above = self.tokens[..index].iter().rfind(|token| token.kind == Kind::Words)?.span;
        let text = &self.text[above.range()];
        let is_uneven = |line: &&str| line.matches(')').count() > line.matches('(').count();
        let line = text.lines().find(is_uneven).unwrap_or(text.split_once('\n')?.0);
        let end = text.find(line)? + line.trim_end().len();
        Some(above.part(end..end))
    }

    /// The end of the statement's first line, if `closing` is on a later one.
    fn first_of_several_lines(&self, closing: Span) -> Option<Span> {
        let statement = self.tokens[self.current?].span;
        let (first, _) = self.text[statement.start as usize..closing.start as usize].split_once('\n')?;
        let end = first.trim_end().len();
        Some(statement.part(end..end))
    }

    /// A new statement never counts as more of the last, so that an unfinished line spoils only itself.
    fn goes_on(&self, next: &str) -> bool {
        let mut words = next.split(is_space).filter(|word| !word.is_empty());
        let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let starts_statement = Form::find(first, Within::all()).is_some() && !NEWER_STATEMENTS.contains(&first);
        if starts_statement && !["occurs", "White", "Black"].contains(&first_word(second)) {
            return false;
        }
        // The picture's `{` is missing, and its first rank may well start with `*`.
        if heads_picture(self.current_text()) {
            return false;
        }
        // This `*` is a result, and no sign of multiplication.
        if first_word(self.current_text()) == "expect" && self.current_text().ends_with('*') {
            return false;
        }
        let last = self.current_text().rsplit(is_space).next().unwrap_or_default();
        !self.brackets.is_empty() || last.ends_with(',') || JOINERS.contains(&last) || JOINERS.contains(&first)
    }

    fn end_statement(&mut self) {
        if let Some(&open) = self.brackets.last() {
            let bracket = quoted(&self.text[open.range()]);
            self.spoil(|_| Diagnostic::new(Code::Unbalanced, open, format!("this {bracket} is never closed")));
        }
        self.brackets.clear();
        self.current = None;
    }

    fn spoil(&mut self, fault: impl FnOnce(&Self) -> Diagnostic) {
        if let Some(index) = self.current
            && !std::mem::replace(&mut self.tokens[index].broken, true)
        {
            self.faults.push(fault(self));
        }
    }
}
