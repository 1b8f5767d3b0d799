//! The board and the starting position, from a `board` or a `setup`.

use std::collections::HashSet;

use super::draft::Draft;
use super::faults::Faults;
use super::picture;
use super::roster::Slot;
use crate::board::placement::{Cell, Placement, Token};
use crate::board::{Bits, Geometry, Plan, Square, SquareSet};
use crate::diagnostic::{Code, Diagnostic, Span, listed, quoted};
use crate::ir::{PieceId, Placed, Setup};
use crate::syntax::is_space;
use crate::syntax::tree::{Counter, RuleKind, StatementKind, Word};

/// The setup has no shuffle yet.
pub(super) fn read(
    draft: &Draft,
    id_of: impl Fn(Slot) -> Option<PieceId>,
    faults: &mut Faults,
) -> Option<(Geometry, Setup)> {
    let is_lost = |keyword| draft.chain.iter().any(|file| file.gaps.keywords.contains(keyword));
    if is_lost("board") || is_lost("setup") || draft.board.is_none() && draft.may_hide("board") {
        return None;
    }
    let Some(statement) = draft.board else {
        let help = "draw one with `board { … }`, give a FEN with `setup \"…\"`, or start from a game: `extends chess`";
        return faults.fail(Diagnostic::new(Code::Missing, draft.top(), "this game has no board").help(help));
    };
    let is_mark = |symbol: &str| {
        let has_it = |counter: &Counter| counter.symbol.as_ref().is_some_and(|own| own.text == symbol);
        draft
            .rules()
            .flat_map(|block| block.lines)
            .any(|line| matches!(&line.kind, RuleKind::Counter(it) if has_it(it)))
    };
    let drawn = (!draft.shape.pictures.is_empty()).then(|| {
        let is_symbol = |symbol: &str| draft.roster.with_symbol(symbol, statement.span).is_some() || is_mark(symbol);
        picture::read(&draft.shape.pictures, &is_symbol)
    });
    let drawn = drawn.transpose().map_err(|found| found.into_iter().for_each(|fault| faults.add(fault))).ok()?;
    let (plan, placement, state, origin, span) = match (&statement.kind, drawn) {
        (StatementKind::Setup(fen), drawn) => {
            let board = drawn.map(|(plan, placement)| Geometry::of(plan, missing(&placement)));
            let (placement, state, origin) = read_fen(fen, board.as_ref()).map_err(|fault| faults.add(fault)).ok()?;
            let rectangle = || Plan { files: placement.files, rows: placement.ranks, ..Plan::default() };
            (board.map_or_else(rectangle, |board| board.plan().clone()), placement, state, origin, fen.span)
        }
        (_, drawn) => {
            let (plan, placement) = drawn?;
            (plan, placement, "", Span { start: 0, end: u32::MAX, ..statement.span }, statement.span)
        }
    };

    let mut unknown = HashSet::new();
    let mut kind = |token: &Token| {
        let at = origin.part(token.at.clone());
        let slot = draft.roster.with_symbol(&token.symbol, at);
        let is_forgotten =
            slot.and_then(|slot| draft.roster.removal(slot)).is_some_and(|(_, layer)| layer.inherits(at));
        let id = slot.and_then(&id_of);
        if id.is_none() && !is_forgotten && unknown.insert(token.symbol.clone()) {
            report_symbol(draft, &placement, &token.symbol, at, faults);
        }
        let piece = slot.map(|slot| draft.roster.now(slot)).filter(|_| id.is_some());
        if let Some(piece) = piece.filter(|it| it.side == Some(!token.side) && unknown.insert(token.symbol.clone())) {
            let message = format!("{} is for {} only", quoted(&piece.name.text), !token.side);
            let fault = Diagnostic::new(Code::BadBoard, at, message).also(piece.name.span, "declared here");
            faults.add(fault.help("White's pieces are written in capitals, and Black's in lower case"));
        }
        id
    };
    let squares = || (0..).map(Square).zip(&placement.cells);
    let placed = squares().filter_map(|(square, cell)| match cell {
        Cell::Piece(token) if !is_mark(&token.symbol) => {
            Some(Placed { square, side: token.side, kind: kind(token)?, promoted: token.promoted })
        }
        _ => None,
    });
    let placed = placed.collect();
    let marked = squares().filter_map(|(square, cell)| match cell {
        Cell::Piece(token) if is_mark(&token.symbol) => Some((token.symbol.clone(), square)),
        _ => None,
    });
    let held = placement.hands.iter().flatten().filter_map(|token| Some((token.side, kind(token)?))).collect();
    let setup = Setup {
        placed,
        held,
        marked: marked.collect(),
        has_hands: placement.hands.is_some(),
        state: state.to_owned(),
        shuffle: None,
        may_be_slow: draft.allowed.iter().any(|&(code, _)| code == Code::Limit),
        span,
    };

    let geometry = Geometry::of(draft.shape.completing(plan), missing(&placement));
    if geometry.squares().is_empty() {
        return faults.fail(Diagnostic::new(Code::BadBoard, span, "this board has no squares: each `*` is a gap"));
    }
    draft.shape.check(&geometry, span).map_err(|fault| faults.add(fault)).ok()?;
    Some((geometry, setup))
}

fn missing(placement: &Placement) -> SquareSet {
    let cells = (0..).map(Square).zip(&placement.cells);
    SquareSet::of(cells.filter(|(_, cell)| **cell == Cell::Missing).map(|(square, _)| square))
}

/// The first field, the other fields, and where the first lies. Without a board, it may be any rectangle.
fn read_fen<'a>(fen: &'a Word, board: Option<&Geometry>) -> Result<(Placement, &'a str, Span), Diagnostic> {
    let text = fen.text.trim_start_matches(is_space);
    let origin = fen.span.part(fen.text.len() - text.len()..usize::MAX);
    let (field, state) = text.split_once(is_space).unwrap_or((text, ""));
    match board.map_or_else(|| Placement::read(field), |board| Placement::read_on(field, board)) {
        Ok(placement) => Ok((placement, state.trim_matches(is_space), origin)),
        Err(error) => Err(Diagnostic::new(Code::BadSetup, origin.part(error.at), error.message)),
    }
}

fn report_symbol(draft: &Draft, placement: &Placement, symbol: &str, at: Span, faults: &mut Faults) {
    if draft.is_spoiled || draft.excuses(symbol) || faults.is_full() {
        return;
    }
    let roster = &draft.roster;
    let symbols: Vec<_> = roster.slots().filter_map(|slot| Some(&roster.now(slot).symbol?.text)).collect();
    // Where two pieces share a symbol, one of them may be meant to have this one.
    if symbols.iter().collect::<HashSet<_>>().len() < symbols.len() {
        return;
    }
    let mut fault = Diagnostic::new(Code::BadBoard, at, format!("no piece has the symbol {}", quoted(symbol)));
    if let Some((removal, _)) = roster.with_symbol(symbol, at).and_then(|slot| roster.removal(slot)) {
        fault = fault.also(removal, "its piece is removed here");
    }
    let is_placed =
        |symbol: &str| placement.cells.iter().any(|cell| matches!(cell, Cell::Piece(it) if it.symbol == symbol));
    let pieces = || roster.slots().map(|slot| roster.now(slot));
    // The slip may as well be in a declaration.
    let absent: Vec<_> = pieces().filter(|piece| piece.symbol.is_none_or(|symbol| !is_placed(&symbol.text))).collect();
    let likely = absent.iter().find(|piece| piece.name.text.starts_with(symbol));
    if let Some(piece) = likely.or(absent.first().filter(|_| absent.len() == 1)) {
        fault = fault.also(piece.symbol.unwrap_or(piece.name).span, "this piece is not on the board");
    }
    let counters = draft.rules().flat_map(|block| block.lines.iter()).filter_map(|line| match &line.kind {
        RuleKind::Counter(counter) => counter.symbol.as_ref(),
        _ => None,
    });
    for unused in counters.filter(|symbol| !is_placed(&symbol.text)) {
        fault = fault.also(unused.span, "this symbol is not on the board");
    }
    let known = listed(symbols.iter().take(40), "and");
    let others = if known.is_empty() { String::new() } else { format!(". The symbols so far are {known}") };
    let shown: String = symbol.chars().take(10).collect();
    faults.add(fault.help(format!("declare it, as in `piece Name {shown} {{ move … }}`{others}")));
}
