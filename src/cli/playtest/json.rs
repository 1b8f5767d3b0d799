//! A play-test's report as JSON.

use serde_json::{Value, json};

use super::Findings;
use crate::game::{Outcome, result_text};
use crate::lab::playtest::{Estimate, PieceUse, Plan, most_balanced};

pub(super) fn report(plan: &Plan, findings: &Findings) -> Value {
    let Findings { variant, report, values } = findings;
    let game = variant.definition();
    let ending = |(outcome, games): &(Option<Outcome>, u64)| {
        let reason = outcome.as_ref().map_or("ply limit", Outcome::reason);
        json!({"result": result_text(outcome.as_ref()), "reason": reason, "games": games})
    };
    let piece = |used: &PieceUse| {
        let mut piece = json!({
            "name": game.piece(used.kind).name,
            "symbol": game.piece(used.kind).symbol,
            "moves": rounded(used.moves),
            "captures": rounded(used.captures),
            "survival": rounded(used.survival),
        });
        if let Some(values) = values {
            piece["value"] = values.as_ref().and_then(|values| values.pieces[used.kind.index()]).map(estimate).into();
        }
        piece
    };
    let mut all = json!({
        "variant": variant.name(),
        "options": game.about.chosen,
        "seed": plan.seed,
        "nodes": plan.nodes,
        "max_plies": plan.max_plies,
        "planned": plan.games,
        "games": report.games,
        "white_wins": report.white_wins,
        "black_wins": report.black_wins,
        "draws": report.draws,
        "stopped": report.stopped,
        "score": estimate(report.score),
        "endings": report.endings.iter().map(ending).collect::<Vec<_>>(),
        "plies": {
            "mean": rounded(report.mean_length()),
            "median": report.length_at(0.5),
            "shortest": report.length_at(0.0),
            "longest": report.length_at(1.0),
        },
        "branching": rounded(report.branching),
        "pieces": report.pieces.iter().map(piece).collect::<Vec<_>>(),
    });
    if let Some(values) = values {
        all["unit"] = values.as_ref().map(|values| game.piece(values.unit).name.clone()).into();
    }
    all
}

pub(super) fn comparison(plan: &Plan, all: &[Findings]) -> Value {
    let options = |set: usize| &all[set].variant.definition().about.chosen;
    let verdict = most_balanced(&all.iter().map(|findings| &findings.report).collect::<Vec<_>>());
    json!({
        "reports": all.iter().map(|findings| report(plan, findings)).collect::<Vec<_>>(),
        "nearest_to_even": verdict.as_ref().map(|&(best, _)| options(best)),
        "not_told_apart": verdict.iter().flat_map(|(_, rivals)| rivals).map(|&set| options(set)).collect::<Vec<_>>(),
    })
}

fn estimate(Estimate { low, value, high }: Estimate) -> Value {
    json!({"estimate": rounded(value), "low": rounded(low), "high": rounded(high)})
}

fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}
