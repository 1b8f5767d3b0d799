//! The standard streams. Write with `writeln!(output::stdout(), …)?`, since `println!` panics on a closed pipe.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};

use crate::diagnostic::{Span, printable};
use crate::game::Variant;

pub(super) const ERROR: Style = AnsiColor::Red.on_default().bold();
pub(super) const STRONG: Style = Style::new().bold();

/// How many characters of a file's line are quoted.
const LONGEST_CITATION: usize = 120;

pub(super) fn stdout() -> impl Write {
    anstream::stdout()
}

/// Writes to standard error. If that fails there is nobody left to tell.
pub(super) fn warn(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub(super) fn stdout_has_colour() -> bool {
    io::stdout().is_terminal() && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

pub(super) fn stderr_has_colour() -> bool {
    io::stderr().is_terminal() && anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never
}

/// Whether the terminal can be expected to show chess glyphs.
pub(super) fn has_glyphs() -> bool {
    let setting = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
    let is_unicode = locale.map_or(cfg!(windows), |locale| locale.to_lowercase().replace('-', "").contains("utf8"));
    is_unicode && setting("TERM").as_deref() != Some("linux")
}

pub(super) fn styled(style: Style, text: &str, colour: bool) -> String {
    if colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

/// The lines of a game's files where `spans` start, each once, as `file:line: text`.
pub(super) fn cited(variant: &Variant, spans: &[Span]) -> Vec<String> {
    let cite = |&span: &Span| {
        let place = variant.sources().locate(span);
        let line = place.line_text.trim().replace('\t', " ");
        let shown: String = line.chars().take(LONGEST_CITATION).collect();
        let cut = if shown.len() < line.len() { "…" } else { "" };
        printable(&format!("{}:{}: {shown}{cut}", place.file, place.line)).into_owned()
    };
    let mut lines: Vec<String> = spans.iter().map(cite).collect();
    lines.dedup();
    lines
}
