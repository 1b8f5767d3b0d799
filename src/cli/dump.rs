//! `wazir dump`: prints a stage of the compiler, for people who work on it. The layout is no promise.

use std::io::Write;

use super::arguments::Source;
use super::{Failure, VariantArgs, output};
use crate::diagnostic::{Sources, printable};
use crate::game::LoadError;
use crate::{compile, syntax};

#[derive(clap::Args)]
pub(super) struct Args {
    stage: Stage,
    #[command(flatten)]
    variant: VariantArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Stage {
    /// The file's syntax tree
    Tree,
    /// The game's rules, with every name resolved
    Ir,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let text = match args.stage {
        Stage::Ir => args.variant.load()?.definition().to_string(),
        Stage::Tree => {
            let mut sources = Sources::default();
            let file = compile::open(Source::find(&args.variant.game)?.entry(), &mut sources);
            match file.map(|file| syntax::parse(sources.text(file), file)) {
                Ok((tree, faults)) if faults.is_empty() => format!("{:#?}", tree.statements),
                Ok((_, diagnostics)) => return Err(LoadError { diagnostics, sources }.into()),
                Err(fault) => return Err(LoadError { diagnostics: vec![fault], sources }.into()),
            }
        }
    };
    let mut out = output::stdout();
    Ok(text.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?)
}
