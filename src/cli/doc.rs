//! `wazir doc`: a game's rules as a web page.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, VariantArgs, files, output};
use crate::render::page::page;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: VariantArgs,
    /// Write the page to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let variant = args.game.load()?;
    let html = page(variant.definition(), variant.start().board());
    match args.output {
        Some(path) if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("variant")) => {
            let message = format!("{} is a name for a game, not for a page", path.display());
            Err(Failure::new(message).help("choose a name such as rules.html"))
        }
        Some(path) => files::write_atomically(&path, html.as_bytes()),
        None => Ok(output::stdout().write_all(html.as_bytes())?),
    }
}
