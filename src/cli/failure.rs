//! Why a command stops early, and the exit status that goes with it.

use std::io;
use std::process::ExitCode;

use super::output;
use crate::diagnostic::{Span, printable};
use crate::game::{LoadError, MoveError, Variant};
use crate::notation::FenError;

/// How many characters of a FEN are shown on each side of a fault.
const FEN_CONTEXT: usize = 90;

#[derive(Debug)]
pub(super) enum Failure {
    /// A fault in the user's file, position or move. `notes` are further lines, already printable.
    Fault {
        message: String,
        notes: Vec<String>,
    },
    Load(LoadError),
    /// A wrong command line that the parser could not notice.
    Usage(String),
    /// The faults have been shown already.
    Reported,
    /// Whoever was reading the output has stopped, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Failure {
        Failure::Fault { message: message.into(), notes: Vec::new() }
    }

    pub fn help(mut self, help: impl AsRef<str>) -> Failure {
        if let Failure::Fault { notes, .. } = &mut self {
            notes.push(format!("help: {}", printable(help.as_ref())));
        }
        self
    }

    /// Puts where the fault lies before its message.
    pub fn within(mut self, place: &str) -> Failure {
        if let Failure::Fault { message, .. } = &mut self {
            *message = format!("{place}: {message}");
        }
        self
    }

    pub fn of_fen(text: &str, error: &FenError) -> Failure {
        let (before, rest) = text.split_at(error.at.start);
        let before = printable(&before[before.ceil_char_boundary(before.len().saturating_sub(FEN_CONTEXT))..]);
        let rest = &rest[..rest.floor_char_boundary(FEN_CONTEXT)];
        let marked = printable(&rest[..error.at.len().min(rest.len())]).chars().count().max(1);
        let pointer = " ".repeat(before.chars().count()) + &"^".repeat(marked);
        Failure::Fault {
            message: format!("bad FEN: {error}"),
            notes: vec![format!("{before}{}", printable(rest)), pointer],
        }
    }

    pub fn of_move(variant: &Variant, error: &MoveError) -> Failure {
        Failure::new(error.to_string()).citing(variant, &error.rules)
    }

    /// Quotes the lines of the game's file that are behind the fault.
    pub fn citing(mut self, variant: &Variant, rules: &[Span]) -> Failure {
        if let Failure::Fault { notes, .. } = &mut self {
            notes.extend(output::cited(variant, rules));
        }
        self
    }

    /// What to tell the user, in whole lines.
    pub fn render(&self, colour: bool) -> String {
        let heading = output::styled(output::ERROR, "error:", colour);
        match self {
            Failure::Fault { message, notes } => {
                let notes: String = notes.iter().map(|note| format!("  {note}\n")).collect();
                format!("{heading} {}\n{notes}", printable(message))
            }
            Failure::Usage(message) => format!("{heading} {}\n", printable(message)),
            Failure::Load(error) => error.render(colour),
            Failure::Reported | Failure::ClosedPipe => String::new(),
        }
    }

    pub fn exit(self) -> ExitCode {
        output::warn(&self.render(output::stderr_has_colour()));
        match self {
            Failure::ClosedPipe => ExitCode::SUCCESS,
            Failure::Usage(_) => ExitCode::from(2),
            Failure::Fault { .. } | Failure::Load(_) | Failure::Reported => ExitCode::FAILURE,
        }
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        Failure::Load(error)
    }
}

/// For the standard streams. A fault with a file should name the file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::new(format!("input or output failed: {}", super::files::cause(&error))),
        }
    }
}
