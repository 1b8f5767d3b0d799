//! Wazir: a language and a tool for people who invent chess variants.
#![allow(dead_code, unused_imports)]

mod board;
mod compile;
mod diagnostic;
mod interp;
mod ir;
mod notation;
mod syntax;

pub use board::Side;
