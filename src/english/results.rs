//! The few words that say how a game stands or has ended.

use crate::board::Side;
use crate::diagnostic::printable;
use crate::interp::Position;
use crate::ir::{Condition, ConditionNode, Ending};

/// Completes "White wins by …". With no ending, the side to move cannot.
pub(crate) fn reason(ending: Option<&Ending>) -> String {
    match ending {
        None => "stalemate".to_owned(),
        Some(Ending { reason: Some(given), .. }) => given.clone(),
        Some(Ending { lack_of_material: true, .. }) => "lack of material".to_owned(),
        Some(Ending { condition, written, .. }) => {
            usual_name(condition).map_or_else(|| format!("the rule \"{written}\""), str::to_owned)
        }
    }
}

fn usual_name(condition: &Condition) -> Option<&'static str> {
    match condition.node() {
        ConditionNode::Checkmated(_) => Some("checkmate"),
        ConditionNode::Stalemated(_) => Some("stalemate"),
        ConditionNode::Occurs(_) => Some("repetition"),
        ConditionNode::PerpetualCheck => Some("perpetual check"),
        ConditionNode::And(parts) if parts.iter().any(|part| *part == ConditionNode::PerpetualCheck) => {
            Some("perpetual check")
        }
        ConditionNode::And(parts) => parts.iter().find_map(usual_name),
        _ => None,
    }
}

pub(crate) fn result(winner: Option<Side>, reason: &str) -> String {
    match winner {
        Some(side) => format!("{side} wins by {}", printable(reason)),
        None => format!("Draw by {}", printable(reason)),
    }
}

pub(crate) fn whose_move(board: &Position, is_check: bool) -> String {
    let again = if board.state.is_continuing() { " again" } else { "" };
    let check = if is_check { ", in check" } else { "" };
    format!("{} to move{again}{check}.", board.turn())
}
