//! Tree to IR. `load` reads a file and its bases, `draft` applies them one over another with the
//! chosen options, and `lower` resolves the names and types of what is left.

pub(crate) mod betza;
mod board;
mod draft;
mod faults;
mod library;
mod load;
mod lower;
mod picture;
mod roster;
pub(crate) mod shipped;

pub(crate) use crate::syntax::MAX_FILE_BYTES;
pub(crate) use library::TEXT as LIBRARY_TEXT;
pub(crate) use load::{Entry, Files, NoFiles};

use crate::diagnostic::{Diagnostic, Sources};
use crate::ir::Definition;
use draft::Draft;
use faults::Faults;
use library::Library;

#[derive(Debug)]
pub(crate) struct Compiled {
    /// `None` exactly if there are errors.
    pub definition: Option<Definition>,
    /// The errors, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
}

/// Compiles a game with some of its options turned on.
pub(crate) fn compile(entry: Entry, options: &[String], files: &dyn Files) -> Compiled {
    let mut sources = Sources::default();
    let mut faults = Faults::default();
    let definition = load::chain(entry, files, &mut sources, &mut faults).and_then(|chain| {
        let library = Library::new(&mut sources);
        let draft = Draft::assemble(&chain, options, &library, &mut faults);
        lower::definition(&draft, &sources, &mut faults)
    });
    let diagnostics = faults.finish();
    Compiled { definition: definition.filter(|_| diagnostics.is_empty()), diagnostics, sources }
}

impl Compiled {
    /// What is legal but probably not meant. This takes longer than compiling.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_game_compiles() {
        let faults = shipped::names().flat_map(|name| {
            let compiled = compile(Entry::Shipped(name), &[], &NoFiles);
            compiled.diagnostics.iter().map(|fault| fault.render(&compiled.sources, false)).collect::<Vec<_>>()
        });
        assert_eq!(faults.collect::<String>().lines().inspect(|line| println!("{line}")).count(), 0);
    }
}
