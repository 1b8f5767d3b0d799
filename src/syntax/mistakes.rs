//! Says why a statement cannot be read, in an inventor's words.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::forms::{Form, Within};
use super::habits::{self, JOINING, token_at};
use super::parser::{Rule, VariantParser, is_space};
use super::tokens::first_word;
use super::{EXPRESSION_WORDS, SPACES_BETWEEN_PATTERNS, too_deep};
use crate::diagnostic::{Code, Diagnostic, Span, closest, listed, quoted};

/// Words that people try, with the keyword that does the job.
const SYNONYMS: &[(&str, &str)] = &[
    ("name", "variant"),
    ("game", "variant"),
    ("title", "variant"),
    ("inventor", "author"),
    ("import", "extends"),
    ("include", "extends"),
    ("fen", "setup"),
    ("fen", "position"),
    ("region", "zone"),
    ("betza", "move"),
    ("promotion", "promote"),
    ("castling", "castle"),
    ("delete", "remove"),
    ("assert", "expect"),
    ("take", "capture"),
    ("remove", "destroy"),
    ("kill", "destroy"),
    ("explode", "destroy"),
    ("flip", "convert"),
    ("create", "put"),
    ("place", "put"),
    ("push", "carry"),
    ("swap", "carry"),
    ("promote", "become"),
];

/// Marks from other languages and from word processors, with what to write instead.
const FOREIGN_MARKS: [(&[&str], &str); 13] = [
    (&["//", "/*", "--", "%"], "a comment starts with `#`"),
    (&["not in "], "put `not` first: `not to in rank 1`"),
    (&["=="], "write a single `=`"),
    (&["&&"], "write `and` between conditions, or a single `&` between sets"),
    (&["||"], "write `or` between conditions, or a single `|` between sets"),
    (&["=>", "≥"], "write `>=`"),
    (&["=<", "≤"], "write `<=`"),
    (&["<>", "≠"], "write `!=`"),
    (&["…", "..."], "a range has two dots: `a1..c3`"),
    (&["–", "—", "−"], "write a plain hyphen, `-`"),
    (&["×"], "write `*`"),
    (&["'", "‘", "’", "«", "`"], "text goes in double quotes: \"like this\""),
    (&[":"], "no colon is needed"),
];

/// The statement that an unknown first word is probably a slip for.
pub(super) fn meant_form(text: &str, within: Within) -> Option<&'static Form> {
    let word = first_word(text);
    Form::find(word, Within::all()).is_none().then(|| similar_form(word, within))?
}

fn similar_form(word: &str, within: Within) -> Option<&'static Form> {
    let lower = word.to_lowercase();
    let synonyms = SYNONYMS.iter().filter(|(tried, _)| *tried == lower).map(|(_, keyword)| *keyword);
    let slip = closest(word, Form::all(within).map(|form| form.keyword));
    slip.into_iter().chain(synonyms).find_map(|keyword| Form::find(keyword, within))
}

pub(super) fn unknown_statement(text: &str, span: Span, within: Within) -> Diagnostic {
    let word = token_at(text);
    let at = span.part(0..word.len());
    if let Some(form) = Form::find(word, Within::all()) {
        return misplaced(form, at, within);
    }
    let fault = Diagnostic::new(Code::UnknownWord, at, format!("a line cannot start with {}", quoted(word)));
    let keywords = || listed(Form::all(within).map(|form| quoted(form.keyword)), "or");
    let help = (habits::advice(text, 0).map(str::to_owned))
        .or_else(|| meant_form(text, within).map(|form| suggestion(word, form.keyword)))
        .or_else(|| foreign_mark(text));
    fault.help(help.unwrap_or_else(|| format!("{}, a line starts with {}", within.place(), keywords())))
}

fn misplaced(form: &Form, at: Span, within: Within) -> Diagnostic {
    let keyword = quoted(form.keyword);
    let near = similar_form(form.keyword, within).map(|near| near.keyword);
    let help = match (form.keyword, near) {
        ("capture", _) if within.intersects(Within::PIECE | Within::CHANGE) => {
            "a move that only captures has a `c`: `move cF`. One that captures elsewhere has braces: \
             `move mQ { capture to + step }`"
                .to_owned()
        }
        (_, Some(near)) => format!("did you mean {}? {keyword} belongs {}", quoted(near), form.within.place()),
        _ => format!("it belongs {}", form.within.place()),
    };
    Diagnostic::new(Code::Misplaced, at, format!("{keyword} does not belong here")).help(help)
}

pub(super) fn needless_block(form: &Form, block: Span) -> Diagnostic {
    let message = format!("{} takes no braces", quoted(form.keyword));
    Diagnostic::new(Code::Syntax, block.part(0..1), message).help(usage(form))
}

pub(super) fn missing_block(form: &Form, head: Span) -> Diagnostic {
    let message = format!("{} needs braces after it", quoted(form.keyword));
    Diagnostic::new(Code::Syntax, Span { start: head.end, ..head }, message).label("expected `{`").help(usage(form))
}

/// Explains why `text`, which lies at `span`, does not fit its form.
pub(super) fn misread(error: &Error<Rule>, text: &str, span: Span, form: &Form) -> Diagnostic {
    let (ErrorVariant::ParsingError { positives: expected, .. }, &InputLocation::Pos(offset)) =
        (&error.variant, &error.location)
    else {
        return too_deep(span);
    };
    let (before, rest) = text.split_at(offset);
    let stop = Stop { before: before.trim_end_matches(is_space), found: token_at(rest), expected };
    let place = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        span.part(start..start + word.len())
    };
    let habit = habits::advice(text, offset);
    if let Some((word, meant)) = stop.misspelling().filter(|_| habit.is_none()) {
        let message = format!("{} is not a word that fits here", quoted(word));
        return Diagnostic::new(Code::UnknownWord, place(word), message).help(suggestion(word, &meant));
    }
    let message = match stop.found {
        "" => "this line stops too soon".to_owned(),
        found => format!("{} does not fit here", quoted(found)),
    };
    let marks_start = stop.before.trim_end_matches(['=', '&', '|', '<', '-', '.']).len();
    let help = (habit.map(str::to_owned))
        .or_else(|| foreign_mark(&text[marks_start..]))
        .or_else(|| foreign_mark(rest))
        .or_else(|| stop.wrong_joint().map(str::to_owned))
        .or_else(|| new_statement(stop.found, expected))
        .or_else(|| stop.expression_advice())
        .unwrap_or_else(|| usage(form));
    Diagnostic::new(Code::Syntax, place(stop.found), message)
        .label(format!("expected {}", expectations(expected)))
        .help(help)
}

/// Where the reading of a statement stopped. Both texts are parts of it.
struct Stop<'t> {
    before: &'t str,
    found: &'t str,
    expected: &'t [Rule],
}

impl<'t> Stop<'t> {
    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn last_word(&self) -> &'t str {
        self.before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or(self.before)
    }

    /// A word that is probably a slip, and the keyword that was meant.
    fn misspelling(&self) -> Option<(&'t str, String)> {
        let keywords: Vec<String> = self.expected.iter().flat_map(|&rule| keywords(rule)).collect();
        let slip = |word: &'t str| Some((word, closest(word, &keywords).filter(|_| !is_known(word))?.clone()));
        // A misspelt keyword passes for a name or a pattern, and the trouble shows only at a later word.
        let last = Some(self.last_word())
            .filter(|last| !is_known(last) && (self.expects(Rule::infix) || self.expects(Rule::betza)));
        slip(self.found)
            .or_else(|| Some((last?, (*closest(last?, EXPRESSION_WORDS.iter())?).to_owned())))
            .or_else(|| self.before.split(is_space).skip(2).filter(|_| self.expects(Rule::betza)).find_map(slip))
    }

    /// Lists, patterns and sets are each joined in their own way.
    fn wrong_joint(&self) -> Option<&'static str> {
        let is_square = |word: &str| VariantParser::parse(Rule::square, word).is_ok();
        let joins = ["and", "or", "|", "&", ","].contains(&self.found);
        if self.expects(Rule::infix) {
            (self.found == "," || is_square(self.found) && is_square(self.last_word())).then_some(JOINING)
        } else if self.expects(Rule::comma) {
            joins.then_some("a list has commas between its items")
        } else {
            (joins && self.expects(Rule::betza)).then_some(SPACES_BETWEEN_PATTERNS)
        }
    }

    /// Inside an expression, an example of the statement would be beside the point.
    fn expression_advice(&self) -> Option<String> {
        let last = self.last_word();
        let is_name = last.chars().count() > 2 && last.chars().all(char::is_lowercase) && !is_known(last);
        if self.expects(Rule::infix) && is_name {
            return Some(format!(
                "{} is no word of the language, so it is read as a name, which needs an operator such as `in` after it",
                quoted(last)
            ));
        }
        let is_in_expression =
            [Rule::infix, Rule::expression, Rule::primary].into_iter().any(|rule| self.expects(rule));
        (is_in_expression && self.before.split(is_space).any(|word| word == "if")).then(|| {
            "a condition is written like `to in rank 8`, `no enemy Queen` or `count friend Pawn >= 2`".to_owned()
        })
    }
}

fn is_known(word: &str) -> bool {
    EXPRESSION_WORDS.contains(&word) || Form::find(word, Within::all()).is_some()
}

fn usage(form: &Form) -> String {
    format!("for example: {}", form.example)
}

fn suggestion(word: &str, meant: &str) -> String {
    if word.to_lowercase() == meant {
        format!("keywords are in lower case: write {}", quoted(meant))
    } else {
        format!("did you mean {}?", quoted(meant))
    }
}

fn foreign_mark(text: &str) -> Option<String> {
    let known = FOREIGN_MARKS.iter().find(|(marks, _)| marks.iter().any(|mark| text.starts_with(mark)));
    known.map(|(_, advice)| (*advice).to_owned())
}

fn new_statement(found: &str, expected: &[Rule]) -> Option<String> {
    let form = Form::find(found, Within::all()).filter(|_| expected.contains(&Rule::EOI))?;
    Some(match form.within {
        Within::EFFECTS => format!("an effect goes in braces, on a line of its own or after `;`: `{{ {found} … }}`"),
        _ => format!("if {} starts a new statement, put it on a new line or after `;`", quoted(found)),
    })
}

/// The words that would have satisfied a rule.
fn keywords(rule: Rule) -> Vec<String> {
    match rule {
        Rule::infix => ["and", "or", "in", "except"].map(str::to_owned).into(),
        Rule::white => vec!["White".to_owned()],
        Rule::black => vec!["Black".to_owned()],
        _ => format!("{rule:?}").strip_prefix("kw_").map(str::to_owned).into_iter().collect(),
    }
}

fn expectations(expected: &[Rule]) -> String {
    let mut phrases = indexmap::IndexSet::new();
    for &rule in expected.iter().filter(|&&rule| rule != Rule::EOI && rule != Rule::infix) {
        let phrase = match rule {
            Rule::expression | Rule::prefix | Rule::primary => "squares, a condition or a number",
            Rule::name | Rule::label | Rule::word => "a name",
            Rule::symbol => "a symbol",
            Rule::text => "text in double quotes",
            Rule::betza => "a pattern such as `N`",
            Rule::square => "a square such as `e4`",
            Rule::file_letter => "a file's letter",
            Rule::number => "a number",
            Rule::move_text => "a move",
            Rule::result => "`1-0`, `0-1`, `1/2-1/2` or `*`",
            Rule::other_line => "the line to add",
            Rule::open => "`(`",
            Rule::close => "`)`",
            Rule::comma => "`,`",
            Rule::dots => "`..`",
            Rule::equals => "`=`",
            _ => {
                phrases.extend(keywords(rule).iter().map(|word| quoted(word)));
                continue;
            }
        };
        phrases.insert(phrase.to_owned());
    }
    phrases.extend(expected.contains(&Rule::EOI).then(|| "the end of the line".to_owned()));
    // Last, or the other phrases would read as more operators.
    phrases.extend(expected.contains(&Rule::infix).then(|| "an operator such as `and`".to_owned()));
    listed(phrases, "or")
}
