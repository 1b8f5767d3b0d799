//! Gathers errors, so that each is told once and in order.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::MAX_FAULTS;

/// How many places one unknown name's message points at.
const MAX_LABELS: usize = 4;

#[derive(Default)]
pub(super) struct Faults {
    list: Vec<Diagnostic>,
    /// Repeats count too: each took work to find.
    reported: usize,
}

impl Faults {
    pub fn add(&mut self, fault: Diagnostic) {
        self.reported += 1;
        let repeats = |known: &&mut Diagnostic| {
            known.message == fault.message && (known.span() == fault.span() || fault.code == Code::UnknownName)
        };
        let is_full = self.list.len() > MAX_FAULTS;
        match self.list.iter_mut().find(repeats) {
            None if !is_full => self.list.push(fault),
            Some(known) if known.labels.len() < MAX_LABELS => {
                let is_new = |span: &Span| known.labels.iter().all(|label| label.span != *span);
                if let Some(span) = fault.span().filter(is_new) {
                    *known = known.clone().also(span, "also used here");
                }
            }
            _ => {}
        }
    }

    /// Reports a fault, and gives up on what has it.
    pub fn fail<T>(&mut self, fault: Diagnostic) -> Option<T> {
        self.add(fault);
        None
    }

    /// Whether to stop looking for more.
    pub fn is_full(&self) -> bool {
        self.list.len() > MAX_FAULTS || self.reported > 10 * MAX_FAULTS
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.list.sort_by_key(Diagnostic::span);
        if self.list.len() > MAX_FAULTS {
            let message = format!("there are more faults: the limit for one run is {MAX_FAULTS}");
            self.list[MAX_FAULTS] = Diagnostic::unplaced(Code::Limit, message);
        }
        self.list
    }
}

/// Something said twice where only one can hold.
pub(super) fn twice(message: String, second: Span, first: Span) -> Diagnostic {
    Diagnostic::new(Code::Duplicate, second, message).label("the second").also(first, "the first")
}
