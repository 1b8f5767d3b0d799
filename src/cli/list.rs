//! `wazir list`: the games that are built in.

use std::io::Write;

use super::{Failure, output};
use crate::compile::{Entry, NoFiles, compile, shipped};
use crate::game::LoadError;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(Args {}: Args) -> Result<(), Failure> {
    let width = shipped::names().map(str::len).max().unwrap_or(0);
    let mut out = output::stdout();
    for name in shipped::names() {
        let game = compile(Entry::Shipped(name), &[], &NoFiles);
        let Some(game) = game.definition else {
            return Err(LoadError { diagnostics: game.diagnostics, sources: game.sources }.into());
        };
        let size = format!("{}x{}", game.geometry.files(), game.geometry.ranks());
        let options: Vec<&str> = game.about.options.keys().map(String::as_str).collect();
        let options = if options.is_empty() { String::new() } else { format!(" (options: {})", options.join(", ")) };
        writeln!(out, "{name:width$}  {size:5}  {}{options}", game.about.name)?;
    }
    Ok(())
}
