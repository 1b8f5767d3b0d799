//! Everything that is wrong with one game.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use crate::cli::arguments::Source;
use crate::cli::files::Disk;
use crate::cli::show;
use crate::compile::compile;
use crate::diagnostic::{Code, Diagnostic, Sources, printable};
use crate::game::{Game, Origin, Variant, run_test};
use crate::ir::Test;
use crate::render::text::View;

#[derive(Default)]
pub(super) struct Report {
    /// As the command line gave it.
    pub game: String,
    pub findings: Vec<Finding>,
    /// Every file that was read.
    pub files: IndexSet<String>,
    name: String,
    options: usize,
    tests: usize,
    /// The findings so far, since most options would repeat them.
    seen: HashSet<String>,
}

pub(super) struct Finding {
    pub diagnostic: Diagnostic,
    pub sources: Sources,
    /// The options that it takes to bring the fault out.
    options: Vec<String>,
    /// Where a failed test had got to.
    game: Option<Game>,
}

impl Report {
    pub fn of(game: &str, with: &[String]) -> Report {
        let mut report = Report { game: game.to_owned(), ..Report::default() };
        match Source::find(game) {
            Ok(source) => report.check(&source, with),
            Err(error) => report.add_all(error.diagnostics, &error.sources, &[]),
        }
        report
    }

    fn check(&mut self, source: &Source, with: &[String]) {
        let Some(variant) = self.load(source, with) else { return };
        let about = &variant.definition().about;
        (self.name, self.options) = (about.name.clone(), about.options.len());
        let mut choices: IndexMap<Vec<String>, Vec<&Test>> = IndexMap::from([(with.to_vec(), Vec::new())]);
        choices
            .extend(about.options.keys().filter(|_| with.is_empty()).map(|option| (vec![option.clone()], Vec::new())));
        for test in &variant.definition().tests {
            choices.entry(test.options.clone()).or_default().push(test);
        }
        for (options, tests) in choices {
            let chosen = if options == with { Some(variant.clone()) } else { self.load(source, &options) };
            let Some(chosen) = chosen else { continue };
            self.tests += tests.len();
            for failure in tests.into_iter().filter_map(|test| run_test(&chosen, test).err()) {
                let (diagnostic, sources) = (failure.diagnostic, chosen.sources().clone());
                self.findings.push(Finding { diagnostic, sources, options: Vec::new(), game: failure.game });
            }
        }
    }

    fn load(&mut self, source: &Source, options: &[String]) -> Option<Variant> {
        let mut compiled = compile(source.entry(), options, &Disk);
        self.files.extend(compiled.sources.names().map(str::to_owned));
        let written = compiled.written.take();
        match Variant::from_compiled(compiled, Origin::of(&source.entry())) {
            Ok(variant) => {
                let (game, odd_start) = (variant.definition(), variant.start_warnings());
                let warnings = written.map(|it| it.warnings(game, variant.sources(), odd_start)).unwrap_or_default();
                self.add_all(warnings, variant.sources(), options);
                Some(variant)
            }
            Err(error) => {
                self.add_all(error.diagnostics, &error.sources, options);
                None
            }
        }
    }

    fn add_all(&mut self, diagnostics: Vec<Diagnostic>, sources: &Sources, options: &[String]) {
        for diagnostic in diagnostics {
            let place = diagnostic.span().map(|span| (sources.name(span.file), span.start));
            if self.seen.insert(format!("{place:?} {}", diagnostic.message)) {
                self.findings.push(Finding {
                    diagnostic,
                    sources: sources.clone(),
                    options: options.to_vec(),
                    game: None,
                });
            }
        }
    }

    pub fn passes(&self, deny_warnings: bool) -> bool {
        self.findings.iter().all(|finding| !finding.diagnostic.is_error() && !deny_warnings)
    }

    pub fn summary(&self, deny_warnings: bool) -> String {
        let count =
            |test: fn(&Diagnostic) -> bool| self.findings.iter().filter(|finding| test(&finding.diagnostic)).count();
        let failed = count(|fault| fault.code == Code::TestFailed);
        let counts = [
            (count(Diagnostic::is_error) - failed, "error", ""),
            (count(|fault| !fault.is_error()), "warning", ""),
            (failed, "test", " failed"),
            (self.tests - failed, "test", " passed"),
            (self.options, "option", ""),
        ];
        let counts = counts.into_iter().filter(|&(count, ..)| count > 0);
        let details =
            counts.map(|(count, noun, verb)| format!(", {count} {noun}{}{verb}", if count == 1 { "" } else { "s" }));
        let verdict = if self.passes(deny_warnings) { "ok" } else { "failed" };
        let name = if self.name.is_empty() { String::new() } else { format!(" ({})", self.name) };
        printable(&format!("{}{name}: {verdict}{}", self.game, details.collect::<String>())).into_owned()
    }
}

impl Finding {
    fn headline(&self) -> String {
        match &self.options[..] {
            [] => self.diagnostic.message.clone(),
            options => format!("{} (with {})", self.diagnostic.message, options.join(", ")),
        }
    }

    /// One line that stands alone. A failed test keeps its cause under the line of the file.
    pub fn message(&self) -> String {
        let diagnostic = &self.diagnostic;
        match diagnostic.labels.first().filter(|_| diagnostic.code == Code::TestFailed) {
            Some(label) => {
                let details = diagnostic.help.iter().flat_map(|help| help.lines());
                let details =
                    details.map(|line| format!("; {}", line.split_whitespace().collect::<Vec<_>>().join(" ")));
                format!("{}: {}{}", diagnostic.message, label.text, details.collect::<String>())
            }
            None => self.headline(),
        }
    }

    pub fn render(&self, colour: bool) -> String {
        let mut text = Diagnostic { message: self.headline(), ..self.diagnostic.clone() }.render(&self.sources, colour);
        if let Some(game) = &self.game {
            let board = format!("{}{}\n{}", show::picture(game, View::default()), show::status(game), game.position());
            text.push('\n');
            text.extend(board.lines().map(|line| format!("  {line}\n")));
        }
        text
    }
}
