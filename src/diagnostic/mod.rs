//! Source files, places in them, and the messages that point at those places.

mod span;

pub(crate) use span::{FileId, Span};
