//! The integration tests, in one target so that they link once.

mod betza;
mod commands;
mod playtest;
mod explaining;
mod program;
mod solve;
