//! Pictures and words for people: boards, diagrams and rule sheets.

pub(crate) mod text;
