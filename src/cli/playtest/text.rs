//! A play-test's report as short tables with small charts.

use super::Findings;
use crate::cli::columns::Align::{Left, Right};
use crate::cli::columns::{bar, grouped, percent, sparkline, table, title, whiskers};
use crate::cli::output;
use crate::diagnostic::{listed, printable};
use crate::lab::playtest::{Estimate, Plan, Report, Values, most_balanced};

const CHART_WIDTH: usize = 21;
const SURVIVAL_WIDTH: usize = 10;

pub(super) fn report(plan: &Plan, findings: &Findings) -> String {
    let report = &findings.report;
    let of_all =
        if report.games < plan.games.into() { format!(" of {}", grouped(plan.games.into())) } else { String::new() };
    let games = format!("{}{of_all} {}", grouped(report.games), if plan.games == 1 { "game" } else { "games" });
    let mut parts = vec![heading(plan, &title(&findings.variant), &games), overview(report), endings(plan, report)];
    parts.push(pieces(findings));
    parts.extend(findings.values.as_ref().map(|values| piece_values(findings, values.as_ref())));
    parts.join("\n")
}

pub(super) fn comparison(plan: &Plan, all: &[Findings]) -> String {
    // The chart is centred on an even score, and just wide enough for every interval.
    let tilt = |Estimate { low, high, .. }: Estimate| f64::max(0.5 - low, high - 0.5);
    let reach = all.iter().map(|findings| tilt(findings.report.score)).fold(0.01, f64::max);
    let rows = all.iter().map(|findings| {
        let report = &findings.report;
        let Estimate { low, value, high } = report.score;
        vec![
            set_name(findings),
            grouped(report.games),
            percent(value),
            format!("{} to {}", percent(low), percent(high)),
            whiskers([low, value, high].map(|score| 0.5 + (score - 0.5) / reach / 2.0), Some(0.5), CHART_WIDTH),
            percent(report.share(report.draws)),
            percent(report.share(report.stopped)),
            format!("{:.0}", report.mean_length()),
        ]
    });
    let even = format!("{:^CHART_WIDTH$}", "even");
    let score = [("Options", Left), ("Games", Right), ("White", Right), ("95% interval", Left), (even.as_str(), Left)];
    let columns = [score.as_slice(), &[("Drawn", Right), ("Stopped", Right), ("Plies", Right)]].concat();
    let mut parts = vec![heading(plan, &printable(all[0].variant.name()), "options compared"), table(&columns, rows)];
    parts.extend(verdict(all));
    parts.extend(all.iter().filter_map(|findings| {
        Some(format!("{}:\n{}", title(&findings.variant), piece_values(findings, findings.values.as_ref()?.as_ref())))
    }));
    parts.join("\n")
}

fn heading(plan: &Plan, name: &str, games: &str) -> String {
    let name = output::styled(output::STRONG, name, output::stdout_has_colour());
    let Plan { seed, nodes, max_plies, .. } = *plan;
    format!("{name}: {games} (seed {seed}, {} nodes a move, at most {max_plies} plies)\n", grouped(nodes))
}

fn overview(report: &Report) -> String {
    let Estimate { low, value, high } = report.score;
    let lean = match report.score.allows(0.5) {
        true => "neither side is clearly ahead",
        false if value > 0.5 => "White is ahead",
        false => "Black is ahead",
    };
    let (shortest, median, longest) = (report.length_at(0.0), report.length_at(0.5), report.length_at(1.0));
    let lines = [
        format!("White scores  {} (95% interval {} to {}): {lean}", percent(value), percent(low), percent(high)),
        format!("Drawn         {}", percent(report.share(report.draws))),
        format!(
            "Plies         mean {:.0}, median {median}   {shortest} {} {longest}",
            report.mean_length(),
            sparkline(&report.length_counts(CHART_WIDTH as u64))
        ),
        format!("Branching     {:.1} legal moves", report.branching),
    ];
    lines.join("\n") + "\n"
}

fn endings(plan: &Plan, report: &Report) -> String {
    let rows = report.endings.iter().map(|(outcome, games)| {
        let stopped = || format!("Stopped at {} plies, scored as a draw", plan.max_plies);
        let share = report.share(*games);
        let ending = outcome.as_ref().map_or_else(stopped, ToString::to_string);
        vec![ending, grouped(*games), percent(share), bar(share, CHART_WIDTH)]
    });
    table(&[("Ending", Left), ("Games", Right), ("Share", Right), ("", Left)], rows)
}

fn pieces(findings: &Findings) -> String {
    let rows = findings.report.pieces.iter().map(|used| {
        let name = findings.variant.definition().piece(used.kind).name.clone();
        let survival = bar(used.survival, SURVIVAL_WIDTH);
        vec![name, percent(used.moves), format!("{:.2}", used.captures), percent(used.survival), survival]
    });
    table(&[("Piece", Left), ("Moves", Right), ("Captures each", Right), ("Survive", Right), ("", Left)], rows)
}

fn piece_values(findings: &Findings, values: Option<&Values>) -> String {
    let Some(values) = values else {
        return "These games do not show what any piece is worth. More --games may.\n".to_owned();
    };
    let game = findings.variant.definition();
    let kinds = findings.report.pieces.iter().map(|used| used.kind);
    let mut known: Vec<_> = kinds.clone().filter_map(|kind| Some((kind, values.pieces[kind.index()]?))).collect();
    known.sort_by(|(_, a), (_, b)| b.value.total_cmp(&a.value));
    let least = known.iter().map(|(_, estimate)| estimate.low).fold(0.0, f64::min);
    let most = known.iter().map(|(_, estimate)| estimate.high).fold(0.0, f64::max);
    let scaled = |value: f64| (value - least) / (most - least);
    let rows = known.iter().map(|&(kind, Estimate { low, value, high })| {
        let interval = if kind == values.unit { "the unit".to_owned() } else { format!("{low:.1} to {high:.1}") };
        let chart = whiskers([low, value, high].map(scaled), Some(scaled(0.0)), 2 * CHART_WIDTH);
        vec![game.piece(kind).name.clone(), format!("{value:.1}"), interval, chart]
    });
    let unknown = kinds.filter(|&kind| values.pieces[kind.index()].is_none() && !game.facts.royals.has(kind));
    let unknown =
        unknown.map(|kind| vec![game.piece(kind).name.clone(), "-".into(), "too seldom out of balance".into()]);
    table(&[("Piece", Left), ("Value", Right), ("95% interval", Left), ("", Left)], rows.chain(unknown))
}

fn set_name(findings: &Findings) -> String {
    let chosen = &findings.variant.definition().about.chosen;
    if chosen.is_empty() { "(none)".to_owned() } else { printable(&chosen.join("+")).into_owned() }
}

fn verdict(all: &[Findings]) -> Option<String> {
    let (best, rivals) = most_balanced(&all.iter().map(|findings| &findings.report).collect::<Vec<_>>())?;
    let doubt = match rivals.len() {
        0 => "The others are clearly further from it.".to_owned(),
        count if count > 1 && count + 1 == all.len() => "These games cannot tell it from any of the others.".to_owned(),
        _ => {
            format!("These games cannot tell it from {}.", listed(rivals.iter().map(|&set| set_name(&all[set])), "or"))
        }
    };
    Some(format!("Nearest to even: {}. {doubt}\n", set_name(&all[best])))
}
