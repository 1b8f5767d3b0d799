//! Positions, move generation, making moves and endings. Reads only the IR.
//!
//! The [`Referee`] applies the rules one route at a time. On its own it is the reference generator;
//! the fast generator answers most questions from tables and leaves it the rest.

mod allowance;
mod attack;
mod castling;
mod changes;
mod cursor;
mod cycle;
mod draft;
mod effects;
mod ending;
mod evaluate;
mod fast;
mod generate;
mod hash;
mod influence;
mod interpreter;
mod kinds;
mod moves;
mod objection;
mod piece;
mod play;
mod position;
mod ration;
mod referee;
mod reference;
mod replies;
mod setup;
mod walk;

pub(crate) use allowance::MOST_STEPS;
pub(crate) use changes::{Change, Pick};
pub(crate) use cursor::Cursor;
pub(crate) use ending::{Finish, Repetition};
pub(crate) use generate::Mover;
pub(crate) use interpreter::Interpreter;
pub(crate) use moves::{Edit, Fate, Mark, Move, Role};
pub(crate) use objection::{Attack, Blame, Objection};
pub(crate) use piece::{Piece, Status};
pub(crate) use position::{Board, Position, State};
pub(crate) use ration::Ration;
pub(crate) use referee::Referee;
