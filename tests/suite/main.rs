//! The integration tests, in one target so that they link once.

mod betza;
mod commands;
mod explaining;
mod large_games;
mod perft;
mod pitfalls;
mod playtest;
mod program;
mod samples;
mod shipped;
mod solve;
