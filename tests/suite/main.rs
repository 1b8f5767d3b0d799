//! The integration tests, in one target so that they link once.

mod authoring;
mod betza;
mod commands;
mod diagnostics;
mod engines;
mod examples;
mod explaining;
mod fuzz;
mod inheritance;
mod large_games;
mod limits;
mod mistakes;
mod perft;
mod pitfalls;
mod playtest;
mod program;
mod samples;
mod shipped;
mod solve;
