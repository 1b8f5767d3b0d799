//! `wazir completions`: a script that completes commands, flags and the names of shipped games.

use std::io::Write;

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;

use super::{Cli, Failure, output};
use crate::compile::shipped;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let mut command = Cli::command();
    // Only bash falls back on file names when none of an argument's listed values fits.
    if args.shell == clap_complete::Shell::Bash {
        command = command.mut_subcommands(|command| command.mut_args(offering_games));
    }
    // `generate` panics if it cannot write, so it is kept away from the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "wazir", &mut script);
    Ok(output::stdout().write_all(&script)?)
}

fn offering_games(argument: clap::Arg) -> clap::Arg {
    if argument.get_id() == "game" {
        argument.value_parser(PossibleValuesParser::new(shipped::names()))
    } else {
        argument
    }
}
