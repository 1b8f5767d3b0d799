//! Conditions and sets, put together as text. An empty condition always holds.

use std::fmt;

use crate::board::Side;

/// A line that can have a condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    head: String,
    conditions: Vec<String>,
    effects: String,
}

impl Line {
    pub fn new(head: impl Into<String>) -> Self {
        Line { head: head.into(), conditions: Vec::new(), effects: String::new() }
    }

    /// Adds a condition, which must have brackets round any `or`.
    pub fn when(mut self, condition: impl Into<String>) -> Self {
        self.conditions.extend(Some(condition.into()).filter(|condition| !condition.is_empty()));
        self
    }

    pub fn only_for(mut self, side: Side) -> Self {
        self.conditions.insert(0, side.to_string());
        self
    }

    pub fn with_effects(self, effects: impl Into<String>) -> Self {
        Line { effects: effects.into(), ..self }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.head)?;
        match self.conditions.as_slice() {
            [] if self.head == "forbid" => f.write_str(" if any to")?,
            [] => {}
            [only] => write!(f, " if {}", unbracketed(only))?,
            several => write!(f, " if {}", several.join(" and "))?,
        }
        if self.effects.is_empty() { Ok(()) } else { write!(f, " {{ {} }}", self.effects) }
    }
}

/// Without the brackets, if one pair holds it all.
pub(super) fn unbracketed(text: &str) -> &str {
    let Some(inside) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else { return text };
    let step =
        |depth: u32, byte| if byte == b')' { depth.checked_sub(1) } else { Some(depth + u32::from(byte == b'(')) };
    if inside.bytes().try_fold(0, step).is_some() { inside } else { text }
}

fn joined<S: AsRef<str>>(parts: impl IntoIterator<Item = S>, joint: &str) -> (String, usize) {
    let parts: Vec<S> = parts.into_iter().filter(|part| !part.as_ref().is_empty()).collect();
    (parts.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(joint), parts.len())
}

fn grouped<S: AsRef<str>>(parts: impl IntoIterator<Item = S>, joint: &str) -> String {
    match joined(parts, joint) {
        (text, 0 | 1) => text,
        (text, _) => format!("({text})"),
    }
}

/// Empty parts are left out, here and below.
pub(super) fn all_of<S: AsRef<str>>(conditions: impl IntoIterator<Item = S>) -> String {
    joined(conditions, " and ").0
}

pub(super) fn any_of<S: AsRef<str>>(conditions: impl IntoIterator<Item = S>) -> String {
    grouped(conditions, " or ")
}

pub(super) fn union<S: AsRef<str>>(sets: impl IntoIterator<Item = S>) -> String {
    grouped(sets, " | ")
}

/// The text if `wanted`, or else nothing.
pub(super) fn only_if(wanted: bool, text: impl Into<String>) -> String {
    if wanted { text.into() } else { String::new() }
}
