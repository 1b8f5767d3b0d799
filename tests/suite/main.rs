//! The integration tests, in one target so that they link once.

mod commands;
mod playtest;
mod program;
mod solve;
