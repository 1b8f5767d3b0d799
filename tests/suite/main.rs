//! The integration tests, in one target so that they link once.

mod betza;
mod commands;
mod explaining;
mod playtest;
mod program;
mod solve;
