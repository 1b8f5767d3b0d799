//! `wazir check`: finds the faults in files, and runs their tests.

mod report;
mod watch;

use std::io::Write;

use serde_json::{Value, json};

use super::{Failure, files, output};
use crate::compile::shipped;
use report::{Finding, Report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// .variant files, folders of them, or names of games from `wazir list`
    #[arg(required = true, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<String>,
    /// Check with these options on, and not with each alone
    #[arg(long, value_name = "OPTION,…", value_delimiter = ',')]
    with: Vec<String>,
    /// Print the faults as a JSON list
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Check again whenever a file changes, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    if args.watch {
        return watch::run(&args);
    }
    let reports = check_all(&args)?;
    if reports.iter().all(|report| report.passes(args.deny_warnings)) { Ok(()) } else { Err(Failure::Reported) }
}

/// Checks every game, and prints what it finds.
fn check_all(args: &Args) -> Result<Vec<Report>, Failure> {
    let mut out = output::stdout();
    let mut reports = Vec::new();
    for game in games(&args.paths) {
        let report = Report::of(&game, &args.with);
        if !args.json {
            report
                .findings
                .iter()
                .for_each(|finding| output::warn(&(finding.render(output::stderr_has_colour()) + "\n")));
            // A reader that has gone must not turn a failed check into a success.
            ignoring_closed_pipe(writeln!(out, "{}", report.summary(args.deny_warnings)))?;
        }
        reports.push(report);
    }
    if args.json {
        let findings = reports.iter().flat_map(|report| report.findings.iter().map(|finding| as_json(report, finding)));
        ignoring_closed_pipe(writeln!(out, "{}", Value::from_iter(findings)))?;
    }
    Ok(reports)
}

fn ignoring_closed_pipe(written: std::io::Result<()>) -> Result<(), Failure> {
    match written.map_err(Failure::from) {
        Err(Failure::ClosedPipe) => Ok(()),
        other => other,
    }
}

/// The arguments, with each folder replaced by the `.variant` files in it, if it has any.
fn games(paths: &[String]) -> Vec<String> {
    let inside =
        |path: &String| if shipped::text(path).is_some() { vec![path.clone()] } else { files::variants_in(path) };
    paths.iter().flat_map(inside).collect()
}

fn as_json(report: &Report, finding: &Finding) -> Value {
    let diagnostic = &finding.diagnostic;
    let place = diagnostic.span().map(|span| finding.sources.locate(span));
    json!({
        "severity": diagnostic.severity.name(),
        "code": diagnostic.code.name(),
        "message": finding.message(),
        "file": place.map_or(report.game.as_str(), |place| place.file),
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
    })
}
