//! A play-test's report as short tables with small charts.

use super::columns::Align::{Left, Right};
use super::columns::{bar, grouped, percent, sparkline, strong, table, title, whiskers};
use crate::analysis::Armies;
use crate::board::Side;
use crate::diagnostic::{filled, listed, printable};
use crate::ir::PieceId;
use crate::lab::playtest::{Doubt, Estimate, Figures, Findings, PieceUse, Plan, Report, Values};

const CHART_WIDTH: usize = 21;
const SURVIVAL_WIDTH: usize = 10;

pub(crate) fn report(report: &Report, colour: bool) -> String {
    let Some(findings) = report.only() else { return comparison(report, colour) };
    let (plan, figures) = (&report.plan, &findings.figures);
    let of_all =
        if figures.games < plan.games.into() { format!(" of {}", grouped(plan.games.into())) } else { String::new() };
    let games = format!("{}{of_all} {}", grouped(figures.games), if plan.games == 1 { "game" } else { "games" });
    let mut parts = vec![heading(plan, &title(&findings.variant), &games, colour), overview(plan, figures)];
    parts.extend(doubts(&figures.doubts, "White's score has"));
    parts.extend([endings(plan, figures, colour), pieces(findings, colour)]);
    parts.extend(findings.values.as_ref().map(|values| piece_values(findings, values.as_ref(), colour)));
    parts.join("\n")
}

fn comparison(report: &Report, colour: bool) -> String {
    let all = &report.findings;
    // The chart is centred on an even score, and just wide enough for every interval.
    let tilt = |Estimate { low, high, .. }: Estimate| f64::max(0.5 - low, high - 0.5);
    let reach = all.iter().map(|findings| tilt(findings.figures.score)).fold(0.01, f64::max);
    let rows = all.iter().map(|findings| {
        let figures = &findings.figures;
        let Estimate { low, value, high } = figures.score;
        vec![
            set_name(findings),
            grouped(figures.games),
            percent(value),
            format!("{} to {}", percent(low), percent(high)),
            whiskers([low, value, high].map(|score| 0.5 + (score - 0.5) / reach / 2.0), Some(0.5), CHART_WIDTH),
            percent(figures.share(figures.draws)),
            percent(figures.share(figures.stopped)),
            format!("{:.0}", figures.mean_length()),
        ]
    });
    let even = format!("{:^CHART_WIDTH$}", "even");
    let score = [("Options", Left), ("Games", Right), ("White", Right), ("95% interval", Left), (even.as_str(), Left)];
    let columns = [score.as_slice(), &[("Drawn", Right), ("Stopped", Right), ("Plies", Right)]].concat();
    let heading = heading(&report.plan, &printable(all[0].variant.name()), "options compared", colour);
    let mut parts = vec![heading, table(&columns, rows, colour), verdict(report)];
    for (index, findings) in all.iter().enumerate() {
        let has_the_same = |other: &&Findings| other.figures.doubts == findings.figures.doubts;
        if !all[..index].iter().any(|earlier| has_the_same(&earlier)) {
            let sets = listed(all.iter().filter(has_the_same).map(set_name), "and");
            parts.extend(doubts(&findings.figures.doubts, &format!("With {sets}, the score has")));
        }
    }
    parts.extend(all.iter().filter_map(|findings| {
        let values = piece_values(findings, findings.values.as_ref()?.as_ref(), colour);
        Some(format!("{}:\n{values}", title(&findings.variant)))
    }));
    parts.join("\n")
}

fn doubts(doubts: &[Doubt], subject: &str) -> Option<String> {
    let reasons = doubts.iter().map(|doubt| match doubt {
        Doubt::MovesWithSearch => "It changes as the players search more, so try more --nodes.",
        Doubt::ShallowSearch => "The players hardly see the replies to their moves, so try more --nodes.",
        Doubt::FewGames => "Its interval is wide, so try more --games.",
        Doubt::ManyStopped => "Many games were stopped unfinished, so try more --max-plies.",
    });
    let text = format!("{subject} not settled. {}", reasons.collect::<Vec<_>>().join(" "));
    (!doubts.is_empty()).then(|| filled(text.split(' ').map(str::to_owned)))
}

fn heading(plan: &Plan, name: &str, games: &str, colour: bool) -> String {
    let name = strong(name, colour);
    let Plan { seed, nodes, max_plies, .. } = *plan;
    format!("{name}: {games} (seed {seed}, {} nodes a move, at most {max_plies} plies)\n", grouped(nodes))
}

fn overview(plan: &Plan, figures: &Figures) -> String {
    let Estimate { low, value, high } = figures.score;
    let lean = match figures.score.allows(0.5) {
        true => "neither side is clearly ahead",
        false if figures.doubts.contains(&Doubt::MovesWithSearch) => "too soon to say who is ahead",
        false if value > 0.5 => "White is ahead",
        false => "Black is ahead",
    };
    let (shortest, median, longest) = (figures.length_at(0.0), figures.length_at(0.5), figures.length_at(1.0));
    let mut lines = vec![
        format!("White scores  {} (95% interval {} to {}): {lean}", percent(value), percent(low), percent(high)),
        format!("Drawn         {}", percent(figures.share(figures.draws))),
        format!(
            "Plies         mean {:.0}, median {median}   {shortest} {} {longest}",
            figures.mean_length(),
            sparkline(&figures.length_counts(CHART_WIDTH as u64))
        ),
        format!("Branching     {:.1} legal moves", figures.branching),
    ];
    if let Some(Estimate { low, value, high }) = figures.quick_score {
        let (nodes, [low, value, high]) = (grouped(plan.quick_nodes()), [low, value, high].map(percent));
        lines.insert(1, format!("              {value} (95% interval {low} to {high}) with only {nodes} nodes"));
    }
    lines.join("\n") + "\n"
}

fn endings(plan: &Plan, figures: &Figures, colour: bool) -> String {
    let rows = figures.endings.iter().map(|(outcome, games)| {
        let stopped = || format!("Stopped at {} plies, scored as a draw", plan.max_plies);
        let share = figures.share(*games);
        let ending = outcome.as_ref().map_or_else(stopped, ToString::to_string);
        vec![ending, grouped(*games), percent(share), bar(share, CHART_WIDTH)]
    });
    table(&[("Ending", Left), ("Games", Right), ("Share", Right), ("", Left)], rows, colour)
}

fn pieces(findings: &Findings, colour: bool) -> String {
    let row = |used: &PieceUse| {
        let name = findings.variant.definition().piece(used.kind).name.clone();
        let survival = bar(used.survival, SURVIVAL_WIDTH);
        vec![name, percent(used.moves), format!("{:.2}", used.captures), percent(used.survival), survival]
    };
    let army = |heading: &str, pieces: &[PieceUse]| {
        let columns = [(heading, Left), ("Moves", Right), ("Captures each", Right), ("Survive", Right), ("", Left)];
        table(&columns, pieces.iter().map(row), colour)
    };
    match &findings.figures.armies {
        Some(armies) => Side::BOTH.map(|side| army(&format!("{side}'s piece"), &armies[side])).join("\n"),
        None => army("Piece", &findings.figures.pieces),
    }
}

fn piece_values(findings: &Findings, values: Option<&Values>, colour: bool) -> String {
    let Some(values) = values else {
        return "These games do not show what any piece is worth. More --games may.\n".to_owned();
    };
    let game = findings.variant.definition();
    let armies = Armies::of(game);
    let name = |kind: PieceId| match armies.sole_owner(kind) {
        Some(side) => format!("{side}'s {}", game.piece(kind).name),
        None => game.piece(kind).name.clone(),
    };
    let kinds = findings.figures.pieces.iter().map(|used| used.kind);
    let mut known: Vec<_> = kinds.clone().filter_map(|kind| Some((kind, values.pieces[kind.index()]?))).collect();
    known.sort_by(|(_, a), (_, b)| b.value.total_cmp(&a.value));
    let least = known.iter().map(|(_, estimate)| estimate.low).fold(0.0, f64::min);
    let most = known.iter().map(|(_, estimate)| estimate.high).fold(0.0, f64::max);
    let scaled = |value: f64| (value - least) / (most - least);
    let rows = known.iter().map(|&(kind, Estimate { low, value, high })| {
        let interval = if kind == values.unit { "the unit".to_owned() } else { format!("{low:.1} to {high:.1}") };
        let chart = whiskers([low, value, high].map(scaled), Some(scaled(0.0)), 2 * CHART_WIDTH);
        vec![name(kind), format!("{value:.1}"), interval, chart]
    });
    let unknown = kinds.filter(|&kind| values.pieces[kind.index()].is_none() && !game.facts.royals.has(kind));
    let unknown = unknown.map(|kind| vec![name(kind), "-".into(), "too seldom out of balance".into()]);
    let source = format!("from {} games", grouped(values.games));
    table(&[("Piece", Left), ("Value", Right), ("95% interval", Left), (&source, Left)], rows.chain(unknown), colour)
}

fn set_name(findings: &Findings) -> String {
    let chosen = &findings.variant.definition().about.chosen;
    if chosen.is_empty() { "(none)".to_owned() } else { printable(&chosen.join("+")).into_owned() }
}

fn verdict(report: &Report) -> String {
    let (best, rivals) = report.most_balanced();
    let doubt = match rivals.len() {
        0 => "The others are clearly further from it.".to_owned(),
        count if count > 1 && count + 1 == report.findings.len() => {
            "These games cannot tell it from any of the others.".to_owned()
        }
        _ => {
            format!("These games cannot tell it from {}.", listed(rivals.into_iter().map(set_name), "or"))
        }
    };
    format!("Nearest to even: {}. {doubt}\n", set_name(best))
}
