//! The IR as text: much like the language, but with every bracket written and every shorthand undone.

use std::fmt;

use super::{
    Comparison, Condition, ConditionNode, Definition, Duty, Effect, KindSet, Leaps, MoveLine, Number, NumberNode,
    Offset, OffsetNode, Pattern, PieceId, PieceType, Player, Reserve, Squares, SquaresNode, Way,
};
use crate::board::placement::Token;
use crate::board::{Bits, PerSide, Side, Square, SquareSet};

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.opening_lines();
        for piece in &self.pieces {
            lines.push(format!("piece {} {}", piece.name, piece.symbol));
            lines.extend(self.piece_lines(piece).into_iter().map(|line| format!("  {line}")));
        }
        lines.extend(self.rule_lines());
        lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}

fn lower(word: impl fmt::Debug) -> String {
    format!("{word:?}").to_lowercase()
}

fn pattern(pattern: &Pattern) -> String {
    format!("{}<{} legs>", pattern.text, pattern.legs.len())
}

fn leaps(leaps: &Leaps) -> String {
    format!("{}<{} leaps>", leaps.text, leaps.vectors.len())
}

fn word_if(holds: bool, word: &str) -> &str {
    if holds { word } else { "" }
}

impl Definition {
    fn opening_lines(&self) -> Vec<String> {
        let (geometry, setup) = (&self.geometry, &self.setup);
        let token = |side, kind, promoted| Token { symbol: self.piece(kind).symbol.clone(), side, promoted, at: 0..0 };
        let placed = setup
            .placed
            .iter()
            .map(|it| format!("{}@{}", token(it.side, it.kind, it.promoted), geometry.name(it.square)));
        let held = setup.held.iter().map(|&(side, kind)| format!("{}@hand", token(side, kind, false)));
        let mut lines = vec![
            format!("variant {:?} with {:?}", self.about.name, self.about.chosen),
            format!("board {}, wrap {}", self.fixed(geometry.squares()), lower(geometry.wrap())),
            format!("setup {} {:?}", joined(placed.chain(held), " "), setup.state),
        ];
        lines.extend(
            setup.shuffle.iter().map(|it| format!("shuffle {}{}", self.fixed(&it.squares), self.guard(&it.condition))),
        );
        lines
    }

    fn piece_lines(&self, piece: &PieceType) -> Vec<String> {
        let both = |squares: PerSide<Square>| joined(squares.0.map(|square| self.geometry.name(square)), "/");
        let mut lines: Vec<_> = piece.royal.iter().map(|condition| format!("royal{}", self.guard(condition))).collect();
        lines.extend(piece.is_neutral.then(|| "neutral".to_owned()));
        lines.extend(piece.is_unlimited.then(|| "unlimited".to_owned()));
        lines.extend(piece.moves.iter().map(|line| self.move_line(line)));
        lines.extend(piece.castles.iter().map(|line| {
            let (partner, guard) = (self.name(line.partner), self.guard(&line.condition));
            let [from, partner_from] =
                [line.from, line.partner_from].map(|at| at.map(|at| format!("from {} ", both(at))).unwrap_or_default());
            format!(
                "castle {from}to {} with {partner} {partner_from}to {}{guard}",
                both(line.to),
                both(line.partner_to)
            )
        }));
        lines.extend(piece.promotions.iter().map(|line| {
            let choices = joined(line.choices.iter().map(|&id| self.name(id)), ", ");
            let (may, lost) = (word_if(!line.forced, "may "), word_if(line.lost_only, "lost "));
            format!("{may}promote to {lost}{choices}{}", self.guard(&line.condition))
        }));
        lines.extend(piece.drops.iter().map(|line| {
            format!("drop as {}{}{}", self.name(line.lands_as), self.guard(&line.condition), self.block(&line.effects))
        }));
        lines.extend(piece.captured_as.map(|id| format!("captured as {}", self.name(id))));
        let cannot = |(limit, _): (&str, _)| format!("cannot {}", limit.to_lowercase().replace('_', " "));
        lines.extend(piece.auras.iter().map(|aura| {
            let inside = aura.limits.iter_names().map(cannot).chain(aura.lends.iter().map(|line| self.move_line(line)));
            format!("aura {} on {} {{ {} }}", pattern(&aura.pattern), self.squares(&aura.on), joined(inside, "; "))
        }));
        lines.extend(piece.limits.iter_names().map(cannot));
        lines.extend(piece.value.map(|value| format!("value {value}")));
        lines
    }

    fn rule_lines(&self) -> Vec<String> {
        let rules = &self.rules;
        let of = |movers: &Option<KindSet>| {
            movers.as_ref().map(|kinds| format!(" by {}", self.kinds(kinds))).unwrap_or_default()
        };
        let counters = rules.counters.iter().map(|it| {
            let (my, start, resets) = (word_if(it.is_per_side(), "my "), it.start, self.condition(&it.resets));
            format!("counter {} counts {my}moves from {start}{} since {resets}", it.name, self.guard(&it.counts))
        });
        counters
            .chain(rules.memories.iter().enumerate().map(|(id, set)| format!("previous#{id} = {}", self.squares(set))))
            .chain(rules.controls.iter().map(|it| format!("control {}", self.squares(&it.pieces))))
            .chain(rules.forbids.iter().map(|it| format!("forbid{}{}", of(&it.movers), self.guard(&it.condition))))
            .chain(rules.compulsions.iter().map(|it| format!("compel most {}", self.number(&it.score))))
            .chain(rules.triggers.iter().map(|it| {
                let event = if it.needs_victims { "capture" } else { "move" };
                format!("on {event}{}{}", of(&it.movers), self.block(&it.effects))
            }))
            .chain(rules.endings.iter().map(|it| {
                let reason = it.reason.as_ref().map(|reason| format!(" by {reason:?}")).unwrap_or_default();
                let material = if it.lack_of_material { " by lack of material" } else { "" };
                format!("{}{reason}{material}{}", lower(it.verdict), self.guard(&it.condition))
            }))
            .chain([format!("victims are {}", lower(rules.hands))])
            .chain(rules.check_needs_all_royals.then(|| "check needs all royals".to_owned()))
            .collect()
    }

    fn name(&self, id: PieceId) -> String {
        self.piece(id).name.clone()
    }

    fn reserve(&self, reserve: Reserve) -> String {
        format!("{} {}", lower(reserve.whose), self.rules.reserve_name(reserve.id))
    }

    fn moves(&self, player: Player, wanted: &Condition) -> String {
        format!(
            "{} moves{}({})",
            lower(player.whose),
            word_if(player.out_of_turn, " out of turn"),
            self.condition(wanted)
        )
    }

    fn kinds(&self, kinds: &KindSet) -> String {
        format!("[{}]", joined(kinds.iter().map(|id| self.name(id)), " "))
    }

    fn move_line(&self, line: &MoveLine) -> String {
        let way = match &line.way {
            Way::Pattern(way) => pattern(way),
            Way::LikeObservers(whose) => format!("like {} observers", lower(whose)),
            Way::Stay => "stay".to_owned(),
            Way::LikeLastMover => "like last mover".to_owned(),
            Way::Like(set) => format!("like {}", self.squares(set)),
        };
        let (verb, once) = (if line.castling { "castle alone" } else { "move" }, word_if(line.once, " once"));
        format!("{verb} {way}{once}{}{}", self.guard(&line.condition), self.block(&line.effects))
    }

    fn guard(&self, condition: &Condition) -> String {
        if condition.is_always() { String::new() } else { format!(" if {}", self.condition(condition)) }
    }

    fn block(&self, effects: &[Effect]) -> String {
        let inside = joined(effects.iter().map(|effect| self.effect(effect)), "; ");
        if effects.is_empty() { inside } else { format!(" {{ {inside} }}") }
    }

    fn effect(&self, effect: &Effect) -> String {
        let set = |set| self.squares(set);
        match effect {
            Effect::Capture(a) => format!("capture {}", set(a)),
            Effect::Destroy(a) => format!("destroy {}", set(a)),
            Effect::Convert(a) => format!("convert {}", set(a)),
            Effect::Put(whose, kind, a) => format!("put {} {} on {}", lower(whose), set(kind), set(a)),
            Effect::PutVictims(a) => format!("put victim on {}", set(a)),
            Effect::Carry(a, b) => format!("carry {} onto {}", set(a), set(b)),
            Effect::Drop(kind, a) => format!("drop {} on {}", set(kind), set(a)),
            Effect::Turn(a, kind) => format!("turn {} into {}", set(a), set(kind)),
            Effect::Push(a, by) => format!("push {} by {}", set(a), self.offset(by)),
            Effect::Disturb(a) => format!("disturb {}", set(a)),
            Effect::Close(a) => format!("close {}", set(a)),
            Effect::Open(a) => format!("open {}", set(a)),
            Effect::Bury => "bury victims".to_owned(),
            Effect::Raise(a) => format!("raise {}", set(a)),
            Effect::Give(a, reserve) => format!("give {} to {}", set(a), self.reserve(*reserve)),
            Effect::Take(a, reserve) => format!("take {} from {}", set(a), self.reserve(*reserve)),
            Effect::Set(whose, id, on, value) => {
                let holder = on.as_ref().map_or(lower(whose), set);
                format!("set {} of {holder} = {}", self.rules.counter(*id).name, self.number(value))
            }
            Effect::Require(condition) => format!("require {}", self.condition(condition)),
            Effect::Block(_, body) => format!("do{}", self.block(body)),
            Effect::ForEach(a, body) => format!("for each {}{}", set(a), self.block(body)),
            Effect::Choose(choice, body) => {
                let duty =
                    [word_if(choice.duty == Duty::May, "may "), word_if(choice.duty == Duty::Must, "must ")].concat();
                format!("{duty}choose {}{}", set(&choice.among), self.block(body))
            }
            Effect::ChangeSide => "become enemy".to_owned(),
            Effect::Again(None) => "again".to_owned(),
            Effect::Again(Some(a)) => format!("again with {}", set(a)),
            Effect::AllowCastling => "allow castling".to_owned(),
            Effect::AllowEnPassant => "allow en passant".to_owned(),
            Effect::If(condition, effect) => format!("{} if {}", self.effect(effect), self.condition(condition)),
            Effect::For(each, body) => format!("for {}{}", leaps(each), self.block(body)),
        }
    }

    /// Runs along the ranks, with alike ranks joined: `{a1..h2 e4}`.
    fn fixed(&self, set: &SquareSet) -> String {
        let geometry = &self.geometry;
        let squares: Vec<Square> = set.squares().collect();
        let mut areas: Vec<(Square, Square)> = Vec::new();
        for run in squares.chunk_by(|a, b| a.0 + 1 == b.0 && geometry.rank(*a) == geometry.rank(*b)) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let is_below = |area: &&mut (Square, Square)| {
                geometry.file(area.0) == geometry.file(first) && area.1.0 + u16::from(geometry.files()) == last.0
            };
            match areas.iter_mut().find(is_below) {
                Some(area) => area.1 = last,
                None => areas.push((first, last)),
            }
        }
        let area =
            |(a, b)| if a == b { geometry.name(a) } else { format!("{}..{}", geometry.name(a), geometry.name(b)) };
        format!("{{{}}}", joined(areas.into_iter().map(area), " "))
    }

    fn squares(&self, squares: &Squares) -> String {
        let set = |set| self.squares(set);
        match squares.node() {
            SquaresNode::Fixed(sets) => {
                format!("{}/{}", self.fixed(&sets[Side::White]), self.fixed(&sets[Side::Black]))
            }
            SquaresNode::Side(whose) => lower(whose),
            SquaresNode::Kinds(kinds) => self.kinds(kinds),
            SquaresNode::Empty
            | SquaresNode::Promoted
            | SquaresNode::From
            | SquaresNode::To
            | SquaresNode::Path
            | SquaresNode::Victims => lower(squares.node()),
            SquaresNode::Mover | SquaresNode::Closed => lower(squares.node()),
            SquaresNode::Chosen(index) | SquaresNode::ChosenKind(index) => format!("chosen#{index}"),
            SquaresNode::Marked(id) => self.rules.counter(*id).name.clone(),
            SquaresNode::KindOf(a) => format!("(kind of {})", set(a)),
            SquaresNode::HomeOf(a) => format!("(home of {})", set(a)),
            SquaresNode::Held(reserve) => format!("(held in {})", self.reserve(*reserve)),
            SquaresNode::Where(a, test) => format!("({} where {})", set(a), self.condition(test)),
            SquaresNode::ReachLike(a, b) => format!("(reach like {} from {})", set(a), set(b)),
            SquaresNode::Chain(a, by, b) => format!("(reach {} from {} through {})", pattern(by), set(a), set(b)),
            SquaresNode::Shift(a, offset) => format!("({} + {})", set(a), self.offset(offset)),
            SquaresNode::Spread(a, by) => format!("({} + {})", set(a), leaps(by)),
            SquaresNode::Reach(a, by) => format!("(reach {} from {})", pattern(by), set(a)),
            SquaresNode::Run(a, b, c) => format!("run({}, {}, {})", set(a), self.offset(b), set(c)),
            SquaresNode::FirstOf(a) => format!("(first of {})", set(a)),
            SquaresNode::Whole(stripe, a) => format!("({} of {})", lower(stripe), set(a)),
            SquaresNode::AttackedBy(a) => format!("(attacked by {})", set(a)),
            SquaresNode::Both(parts) => format!("({})", joined(parts.iter().map(set), " & ")),
            SquaresNode::Either(parts) => format!("({})", joined(parts.iter().map(set), " | ")),
            SquaresNode::Except(a, b) => format!("({} except {})", set(a), set(b)),
            SquaresNode::When(test, a, b) => format!("({} if {} else {})", set(a), self.condition(test), set(b)),
            SquaresNode::After(a) => format!("after({})", set(a)),
            SquaresNode::Previous(id) => format!("previous#{}", id.0),
        }
    }

    fn offset(&self, offset: &Offset) -> String {
        match offset.node() {
            OffsetNode::Step => "step".to_owned(),
            OffsetNode::Leap(leap) => format!("{:?}", leap.parts()),
            OffsetNode::Variable(depth) => format!("leap#{depth}"),
            OffsetNode::Between(a, b) => format!("({} - {})", self.squares(b), self.squares(a)),
            OffsetNode::Scaled(a, times) => format!("({times} * {})", self.offset(a)),
            OffsetNode::Sum(a, b) => format!("({} + {})", self.offset(a), self.offset(b)),
        }
    }

    fn condition(&self, condition: &Condition) -> String {
        let (set, test) = (|set| self.squares(set), |test| self.condition(test));
        match condition.node() {
            ConditionNode::Always(answer) => answer.to_string(),
            ConditionNode::Any(a) => format!("any {}", set(a)),
            ConditionNode::AllIn(a, b) => format!("all {} in {}", set(a), set(b)),
            ConditionNode::Compare(a, by, b) => format!("{} {} {}", self.number(a), sign(*by), self.number(b)),
            ConditionNode::Unmoved | ConditionNode::Continuing => lower(condition.node()),
            ConditionNode::MoveIs(kind) => lower(kind),
            ConditionNode::Plays(side) => side.to_string(),
            ConditionNode::MyTurn => "my turn".to_owned(),
            ConditionNode::InCheck(whose) => format!("{} in check", lower(whose)),
            ConditionNode::Checkmated(whose) => format!("{} checkmated", lower(whose)),
            ConditionNode::Stalemated(whose) => format!("{} stalemated", lower(whose)),
            ConditionNode::TrulyCheckmated(whose) => format!("{} truly checkmated", lower(whose)),
            ConditionNode::CanMove(player, a) => format!("any {}", self.moves(*player, a)),
            ConditionNode::Perpetually(index) => {
                format!("perpetually({})", set(&self.rules.refrains[usize::from(*index)]))
            }
            ConditionNode::Occurs(times) => format!("position occurs {times} times"),
            ConditionNode::PerpetualCheck => "perpetual check".to_owned(),
            ConditionNode::After(a) => format!("after({})", test(a)),
            ConditionNode::Not(a) => format!("not({})", test(a)),
            ConditionNode::And(parts) => format!("({})", joined(parts.iter().map(test), " and ")),
            ConditionNode::Or(parts) => format!("({})", joined(parts.iter().map(test), " or ")),
        }
    }

    fn number(&self, number: &Number) -> String {
        match number.node() {
            NumberNode::Constant(value) => value.to_string(),
            NumberNode::Count(set) => format!("count {}", self.squares(set)),
            NumberNode::Held(reserve, kinds) => {
                format!(
                    "count {}{}",
                    self.reserve(*reserve),
                    kinds.as_ref().map(|it| self.kinds(it)).unwrap_or_default()
                )
            }
            NumberNode::CounterOn(id, set) => format!("({} of {})", self.rules.counter(*id).name, self.squares(set)),
            NumberNode::Distance | NumberNode::Length => lower(number.node()),
            NumberNode::Moves(player, wanted) => format!("count {}", self.moves(*player, wanted)),
            NumberNode::When(test, a, b) => {
                format!("({} if {} else {})", self.number(a), self.condition(test), self.number(b))
            }
            NumberNode::After(a) => format!("after({})", self.number(a)),
            NumberNode::Row(set, along) => format!("row of {} along {}", self.squares(set), leaps(along)),
            NumberNode::Counter(whose, id) => {
                format!("{} {}", lower(whose), self.rules.counters[usize::from(id.0)].name)
            }
            NumberNode::Turn => "turn number".to_owned(),
            NumberNode::Holds(condition) => format!("holds({})", self.condition(condition)),
            NumberNode::Sum(a, b) => format!("({} + {})", self.number(a), self.number(b)),
            NumberNode::Difference(a, b) => format!("({} - {})", self.number(a), self.number(b)),
            NumberNode::Product(a, b) => format!("({} * {})", self.number(a), self.number(b)),
        }
    }
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "=",
        Comparison::Unequal => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}
