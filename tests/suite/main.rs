//! The integration tests, in one target so that they link once.

mod authoring;
mod betza;
mod commands;
mod diagnostics;
mod engines;
mod examples;
mod explaining;
mod fuzz;
mod import;
mod inheritance;
mod large_games;
mod limits;
mod manual;
mod mistakes;
mod notation;
mod perft;
mod pgn;
mod pitfalls;
mod playtest;
mod program;
mod repl;
mod round_trips;
mod samples;
mod shipped;
mod solve;
