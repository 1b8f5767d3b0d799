//! Says why a statement cannot be read, in an inventor's words.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::forms::{Form, Within};
use super::parser::{Rule, is_space};
use super::tokens::first_word;
use super::{EXPRESSION_WORDS, too_deep};
use crate::diagnostic::{Code, Diagnostic, Span, closest, listed, quoted};

/// Words that people try, with the keyword that does the job.
const SYNONYMS: [(&str, &str); 14] = [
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
    if Form::find(word, Within::all()).is_some() {
        return None;
    }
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
    let help = meant_form(text, within).map(|form| suggestion(word, form.keyword)).or_else(|| foreign_mark(text));
    fault.help(help.unwrap_or_else(|| format!("{}, a line starts with {}", within.place(), keywords())))
}

fn misplaced(form: &Form, at: Span, within: Within) -> Diagnostic {
    let keyword = quoted(form.keyword);
    let near = closest(form.keyword, Form::all(within).map(|form| form.keyword));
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
    let (ErrorVariant::ParsingError { positives: expected, .. }, InputLocation::Pos(offset)) =
        (&error.variant, &error.location)
    else {
        return too_deep(span);
    };
    let (before, rest) = text.split_at(*offset);
    let found = token_at(rest);
    let keywords: Vec<String> = expected.iter().flat_map(|&rule| keywords(rule)).collect();
    let misspelt = |word: &str, start: usize, meant: &str| {
        let message = format!("{} is not a word that fits here", quoted(word));
        Diagnostic::new(Code::UnknownWord, span.part(start..start + word.len()), message).help(suggestion(word, meant))
    };
    let is_known = |word: &str| EXPRESSION_WORDS.contains(&word) || Form::find(word, Within::all()).is_some();
    if let Some(meant) = closest(found, &keywords).filter(|_| !is_known(found)) {
        return misspelt(found, *offset, meant);
    }
    // A misspelt keyword passes for a name, and the trouble shows only at the next word.
    let before = before.trim_end_matches(is_space);
    let last = before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
    if !is_known(last)
        && (expected.contains(&Rule::infix) || expected.contains(&Rule::betza))
        && let Some(meant) = closest(last, EXPRESSION_WORDS.iter().chain(&["like"]))
    {
        return misspelt(last, before.len() - last.len(), meant);
    }

    // Likewise for a keyword that ends a run of patterns.
    for word in before.split(is_space).skip(2).filter(|word| expected.contains(&Rule::betza) && !is_known(word)) {
        if let Some(meant) = closest(word, &keywords) {
            return misspelt(word, word.as_ptr().addr() - text.as_ptr().addr(), meant);
        }
    }

    let message = match found {
        "" => "this line stops too soon".to_owned(),
        _ => format!("{} does not fit here", quoted(found)),
    };
    let marks_start = before.trim_end_matches(['=', '&', '|', '<', '-', '.']).len();
    let help = foreign_mark(&text[marks_start..])
        .or_else(|| foreign_mark(rest))
        .or_else(|| new_statement(found, expected))
        .unwrap_or_else(|| usage(form));
    Diagnostic::new(Code::Syntax, span.part(*offset..offset + found.len()), message)
        .label(format!("expected {}", expectations(expected)))
        .help(help)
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

/// The word, or else the one character, that a text starts with.
fn token_at(text: &str) -> &str {
    match first_word(text) {
        "" => &text[..text.chars().next().map_or(0, char::len_utf8)],
        word => word,
    }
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
    for &rule in expected.iter().filter(|&&rule| rule != Rule::EOI) {
        let phrase = match rule {
            Rule::expression | Rule::prefix | Rule::primary => "squares, a condition or a number",
            Rule::infix => "an operator such as `and`",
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
    listed(phrases, "or")
}
