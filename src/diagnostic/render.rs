//! Draws a diagnostic with miette, which sees only short, printable excerpts of the files.

use std::fmt;
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan,
    SpanContents, ThemeCharacters, ThemeStyles,
};

use super::wording::is_unprintable;
use super::{Diagnostic, Label, Severity, Sources, printable};

/// How many bytes of a long line are shown before a label, and how many from its start.
const SHOWN_BEFORE: usize = 100;
const SHOWN_AFTER: usize = 140;

impl Diagnostic {
    /// The message with its source lines. It ends with a line end.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let mut report = Report { diagnostic: self, excerpts: Vec::new(), labels: Vec::new() };
        self.labels.iter().for_each(|label| report.add(label, sources));
        let styles = if colour { ThemeStyles::ansi() } else { ThemeStyles::none() };
        let theme = GraphicalTheme { characters: ThemeCharacters::unicode(), styles };
        let handler = GraphicalReportHandler::new_themed(theme).with_links(false).with_wrap_lines(false);
        let mut text = String::new();
        handler.render_report(&mut text, &report).expect("writing to a string cannot fail");
        let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        lines.flat_map(|line| [line, "\n"]).collect()
    }
}

/// Part of one line. Excerpts lie one after another in the offsets that miette sees.
#[derive(Debug)]
struct Excerpt {
    name: String,
    line: usize,
    column: usize,
    /// The bytes of the file that it shows.
    covers: Range<usize>,
    /// What stands before them.
    lead: &'static str,
    text: String,
    offset: usize,
}

#[derive(Debug)]
struct Report<'a> {
    diagnostic: &'a Diagnostic,
    excerpts: Vec<Excerpt>,
    labels: Vec<LabeledSpan>,
}

fn shown(text: &str) -> String {
    let show = |letter| match letter {
        '\t' => ' ',
        letter if is_unprintable(letter) => char::REPLACEMENT_CHARACTER,
        letter => letter,
    };
    text.chars().map(show).collect()
}

impl Report<'_> {
    fn add(&mut self, label: &Label, sources: &Sources) {
        let text = sources.text(label.span.file);
        let place = sources.locate(label.span);
        let name = printable(place.file).into_owned();
        let start = text.floor_char_boundary(label.span.start as usize);
        let holds = |excerpt: &Excerpt| excerpt.name == name && excerpt.covers.contains(&start);
        let index = self.excerpts.iter().position(holds).unwrap_or_else(|| {
            let line_end = place.line_start + place.line_text.len();
            let first = text.ceil_char_boundary(start.saturating_sub(SHOWN_BEFORE)).max(place.line_start);
            let last = text.floor_char_boundary(start + SHOWN_AFTER).min(line_end);
            let lead = if first > place.line_start { "…" } else { "" };
            // The space gives a label at the end of the line something to stand under.
            let tail = if last < line_end { "…" } else { " " };
            self.excerpts.push(Excerpt {
                name: name.clone(),
                line: place.line,
                column: place.column,
                covers: first..last,
                lead,
                text: format!("{lead}{}{tail}\n", shown(&text[first..last])),
                offset: self.excerpts.last().map_or(0, |last| last.offset + last.text.len() + 1),
            });
            self.excerpts.len() - 1
        });
        let excerpt = &self.excerpts[index];
        let end = text.floor_char_boundary(label.span.end as usize).clamp(start, excerpt.covers.end);
        let offset = excerpt.offset + excerpt.lead.len() + shown(&text[excerpt.covers.start..start]).len();
        let words = (!label.text.is_empty()).then(|| printable(&label.text).into_owned());
        self.labels.push(LabeledSpan::new(words, offset, shown(&text[start..end]).len().max(1)));
    }
}

impl SourceCode for Report<'_> {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |excerpt: &&Excerpt| {
            excerpt.offset <= span.offset() && span.offset() + span.len() <= excerpt.offset + excerpt.text.len()
        };
        let Excerpt { name, line, column, text, offset, .. } =
            self.excerpts.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let whole = (*offset, text.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(name.clone(), text.as_bytes(), whole, line - 1, column - 1, 1)))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.diagnostic.message))
    }
}

impl std::error::Error for Report<'_> {}

impl miette::Diagnostic for Report<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.diagnostic.severity.name(), self.diagnostic.code)))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        let lines: Vec<_> = self.diagnostic.help.as_ref()?.lines().map(printable).collect();
        Some(Box::new(lines.join("\n")))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

#[cfg(test)]
mod tests {
    use crate::diagnostic::{Code, Diagnostic, Sources, Span};

    #[test]
    fn shows_places_in_two_files() {
        let mut sources = Sources::default();
        let own = sources.add("own.variant", "\n\tpiece Éa A\n");
        let base = sources.add("base.variant", "piece Other A");
        let fault = Diagnostic::new(Code::Duplicate, Span::new(own, 12..13), "two pieces have the symbol `A`")
            .label("here")
            .also(Span::new(base, 12..13), "and here")
            .help("choose another");
        let expected = "error[duplicate]
  × two pieces have the symbol `A`
   ╭─[own.variant:2:11]
 2 │  piece Éa A
   ·           ┬
   ·           ╰── here
   ╰────
   ╭─[base.variant:1:13]
 1 │ piece Other A
   ·             ┬
   ·             ╰── and here
   ╰────
  help: choose another
";
        assert_eq!(fault.render(&sources, false), expected);
    }

    #[test]
    fn a_long_line_with_escapes_is_cut_and_made_harmless() {
        let mut sources = Sources::default();
        let file = sources.add("a\u{1b}c", "\u{1b}[2Jé\u{202e}".repeat(20_000));
        let text = Diagnostic::new(Code::Syntax, Span::new(file, 90_005..150_000), "\u{7}").render(&sources, false);
        assert!(text.len() < 2000 && !text.contains(['\u{1b}', '\u{202e}', '\u{7}']), "{text}");
    }
}
