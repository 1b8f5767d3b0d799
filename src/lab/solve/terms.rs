//! The question that the solver answers: which state it keeps, which it sets aside, and what it assumes.

use super::{Material, Refusal};
use crate::analysis::Armies;
use crate::board::Side;
use crate::english::reason;
use crate::interp::{Piece, Position, State, Status};
use crate::ir::{Comparison, ConditionNode, Definition, Ending, NumberNode, Part, PieceId, Reads, Verdict};

pub(super) struct Terms<'a> {
    game: &'a Definition,
    pub attacker: Side,
    /// The attacker to move, with no marks, and with the turn number at which the rules have settled.
    start: State,
    /// For each counter, whether it is part of a position. The others stay at their start.
    kept_counters: Vec<bool>,
    /// The reason of an ending that punishes perpetual check. It helps the attacker only if that side can be checked.
    pub perpetual_check: Option<&'a Ending>,
}

impl<'a> Terms<'a> {
    pub fn of(game: &'a Definition, attacker: Side) -> Result<Self, Refusal> {
        if game.facts.has_hands {
            return Err(Refusal::Drops);
        }
        if game.facts.has_changes || game.facts.moves_others {
            return Err(Refusal::BeyondPieces);
        }
        let mut binding = game.parts_of_play();
        let mut perpetual_check = None;
        for ending in game.rules.endings.iter().filter(|ending| ending.verdict != Verdict::Draw && !is_foul(ending)) {
            let is_perpetual = ending.condition.implies(&|part| *part == ConditionNode::PerpetualCheck);
            if is_perpetual && ending.verdict == Verdict::Lose {
                perpetual_check = Some(ending);
            } else if ending.condition.reads().contains(Reads::REPETITION) || count_turns(&parts_of(ending)) > 0 {
                return Err(Refusal::History(reason(Some(ending))));
            }
            binding.extend(parts_of(ending));
        }
        let draws: Vec<_> = draws(game).flat_map(parts_of).collect();
        let kept_counters = (game.rules.counters.iter().zip(0..))
            .map(|(counter, id)| reads(&binding, id) || !counter.counts_every_move() && reads(&draws, id))
            .collect();
        let turn_number = settled_turn(&binding).filter(|&turn| turn == 1 || count_turns(&draws) == 0);
        let turn_number = turn_number.ok_or(Refusal::TurnNumber)?;
        let start = State { turn: attacker, turn_number, ..Position::empty(game).state };
        Ok(Terms { game, attacker, start, kept_counters, perpetual_check })
    }

    /// Whether the state after a move without marks depends on nothing but the state before and the mover's kind.
    pub fn is_plain(&self) -> bool {
        !self.game.facts.has_again && self.game.rules.memories.is_empty() && !self.kept_counters.contains(&true)
    }

    /// A piece that has moved, and has used its `once` move.
    pub fn veteran(&self, side: Side, kind: PieceId) -> Piece {
        let status = if self.game.facts.kind(kind).tracks_spent { Status::SPENT } else { Status::empty() };
        Piece::new(side, kind).with(status)
    }

    pub fn opening_state(&self, material: &Material) -> State {
        State { last_mover: self.imitated(material), ..self.start.clone() }
    }

    /// What the defender is taken to have moved last, if any piece cares: its royal piece, or else its first.
    fn imitated(&self, material: &Material) -> Option<PieceId> {
        let facts = &self.game.facts;
        let models = material.pieces().filter(|&(side, kind)| side != material.attacker && !facts.kind(kind).imitates);
        let model = models.map(|(_, kind)| kind).min_by_key(|&kind| !facts.royals.has(kind));
        model.filter(|_| material.pieces().any(|(_, kind)| facts.kind(kind).imitates))
    }

    /// `state` without what cannot matter to these pieces.
    pub fn essence(&self, state: &State, mut pieces: impl Iterator<Item = Piece>) -> State {
        let mut counters = self.start.counters;
        for (id, _) in self.kept_counters.iter().enumerate().filter(|&(_, &is_kept)| is_kept) {
            counters[id] = state.counters[id];
        }
        // Unless an imitator is on the board now, the next move replaces the last mover before one can appear.
        let last_mover = state.last_mover.filter(|_| pieces.any(|piece| self.game.facts.kind(piece.kind()).imitates));
        State { turn: state.turn, last_mover, counters, marks: state.marks.clone(), ..self.start }
    }

    fn sets_aside(&self, ending: &Ending) -> bool {
        let parts = parts_of(ending);
        ending.condition.reads().contains(Reads::REPETITION)
            || count_turns(&parts) > 0
            || self.kept_counters.iter().zip(0..).any(|(is_kept, id)| !is_kept && reads(&parts, id))
    }
}

/// What the answers for these endings take for granted, as sentences.
pub(crate) fn assumptions(game: &Definition, endings: &[Material]) -> Result<Vec<String>, Refusal> {
    let attacker = endings.first().map_or(Side::White, |material| material.attacker);
    let terms = Terms::of(game, attacker)?;
    let turn = match endings.iter().all(|material| material.attacker == attacker) {
        true => format!("{attacker} is to move, and {} is not in check.", !attacker),
        false => "The side with the piece is to move, and the other is not in check.".to_owned(),
    };
    let mut sentences = vec![
        format!("{turn} Mirror images are counted apart."),
        "All pieces have moved, and `once` moves are spent.".to_owned(),
    ];
    let armies = Armies::of(game);
    for (side, kind) in endings.iter().flat_map(Material::pieces).filter(|&(side, kind)| !armies.may_field(side, kind))
    {
        sentences.push(format!("{side} has a {}, though in play only {} can.", game.piece(kind).name, !side));
    }
    if let Some(kind) = endings.iter().find_map(|material| terms.imitated(material)) {
        sentences.push(format!("The last piece to move, which imitators copy, was the {}.", game.piece(kind).name));
    }
    if terms.kept_counters.contains(&true) {
        sentences.push("Counters are at their start.".to_owned());
    }
    if terms.start.turn_number > 1 {
        sentences.push(format!("The turn number is at least {}.", terms.start.turn_number));
    }
    let reasons: Vec<_> = draws(game).filter(|draw| terms.sets_aside(draw)).map(|draw| reason(Some(draw))).collect();
    if !reasons.is_empty() {
        sentences.push(format!("No game is cut short by {}.", reasons.join(" or ")));
    }
    for foul in game.rules.endings.iter().filter(|ending| is_foul(ending)) {
        sentences.push(format!(
            "The loss by {} is left out: a defence that needs it counts as holding.",
            reason(Some(foul))
        ));
    }
    Ok(sentences)
}

/// Whether it is a loss by `perpetually`. A shortest win repeats nothing, so every win stands without such an ending.
fn is_foul(ending: &Ending) -> bool {
    ending.verdict == Verdict::Lose && ending.condition.implies(&|part| matches!(part, ConditionNode::Perpetually(_)))
}

fn draws(game: &Definition) -> impl Iterator<Item = &Ending> {
    game.rules.endings.iter().filter(|ending| ending.verdict == Verdict::Draw)
}

fn parts_of(ending: &Ending) -> Vec<Part<'_>> {
    Part::within([Part::Condition(&ending.condition)])
}

fn reads(parts: &[Part<'_>], counter: u8) -> bool {
    parts.iter().any(|part| matches!(part, Part::Number(number) if matches!(number.node(), NumberNode::Counter(_, id) if id.0 == counter)))
}

fn count_turns(parts: &[Part<'_>]) -> usize {
    parts.iter().filter(|part| matches!(part, Part::Number(number) if **number == NumberNode::Turn)).count()
}

/// The turn from which the rules no longer change, if they only ever compare the turn number with constants.
fn settled_turn(parts: &[Part<'_>]) -> Option<u32> {
    let bounds = parts.iter().filter_map(|part| match part {
        Part::Condition(condition) if let ConditionNode::Compare(turn, comparison, bound) = condition.node() => {
            let last_before = bound.constant().filter(|_| *turn == NumberNode::Turn)?;
            Some(last_before.saturating_sub(i32::from(*comparison == Comparison::AtLeast)))
        }
        _ => None,
    });
    let last = bounds.clone().max().map_or(0, |bound| bound.max(0).unsigned_abs());
    (bounds.count() == count_turns(parts)).then_some(last + 1)
}
