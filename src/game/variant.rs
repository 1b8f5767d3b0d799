//! A game's rules, loaded and ready to play.

use std::fmt;
use std::sync::Arc;

use super::Position;
use crate::compile::{Compiled, Entry, Files, NoFiles, compile, shipped};
use crate::diagnostic::{Code, Diagnostic, FileId, Sources};
use crate::interp::{self, Interpreter, MOST_STEPS};
use crate::ir::Definition;
use crate::notation::{FenError, fen};

/// The rules of one game, with its chosen options. Clones are cheap, and share them.
#[derive(Clone)]
pub struct Variant(Arc<Loaded>);

struct Loaded {
    rules: Interpreter,
    sources: Sources,
    origin: Origin,
    start: interp::Position,
}

/// Where a variant came from, so that a saved game can find it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Shipped(String),
    File(String),
    Text,
}

/// Why a variant could not be loaded. It displays as the messages that `wazir check` gives.
#[derive(Clone, Debug)]
pub struct LoadError {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) sources: Sources,
}

impl LoadError {
    pub(crate) fn render(&self, colour: bool) -> String {
        let messages: Vec<_> = self.diagnostics.iter().map(|fault| fault.render(&self.sources, colour)).collect();
        messages.join("\n")
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

impl std::error::Error for LoadError {}

impl Variant {
    /// One of the games that are built in, with some of its options turned on.
    ///
    /// ```
    /// let leapers = wazir::Variant::shipped("leapers", &[])?;
    /// assert_eq!(leapers.start().legal_moves().len(), 16);
    /// # Ok::<(), wazir::LoadError>(())
    /// ```
    pub fn shipped(name: &str, options: &[&str]) -> Result<Variant, LoadError> {
        Variant::load(Entry::Shipped(name), &owned(options), &NoFiles)
    }

    /// The names that [`shipped`](Self::shipped) takes.
    pub fn shipped_names() -> impl Iterator<Item = &'static str> {
        shipped::names()
    }

    /// The game that the text of a `.variant` file defines. It may extend a shipped game, but no file.
    ///
    /// ```
    /// let text = "variant \"Bold Kings\"\n extends chess\n change King { also move N }";
    /// let variant = wazir::Variant::from_text(text, &[])?;
    /// assert_eq!(variant.start().legal_moves().len(), 22);
    /// # Ok::<(), wazir::LoadError>(())
    /// ```
    pub fn from_text(text: &str, options: &[&str]) -> Result<Variant, LoadError> {
        let entry = Entry::File { path: "text", bytes: text.as_bytes() };
        Variant::from_compiled(compile(entry, &owned(options), &NoFiles), Origin::Text)
    }

    /// The name that the game gives itself.
    pub fn name(&self) -> &str {
        &self.definition().about.name
    }

    /// The starting position, as the game's file pictures it.
    pub fn start(&self) -> Position {
        Position::new(self.clone(), self.0.start.clone())
    }

    /// The starting position that `seed` picks in a game with random set-ups; in any other, the usual one.
    pub fn shuffled_start(&self, seed: u64) -> Position {
        // A seed can miss an arrangement that is very rare. Loading made sure that seed 0 does not.
        let shuffled = [seed, 0].into_iter().find_map(|seed| self.rules().shuffled(&self.0.start, seed));
        shuffled.map_or_else(|| self.start(), |board| Position::new(self.clone(), board))
    }

    /// The position that a FEN describes.
    ///
    /// ```
    /// let chess = wazir::Variant::shipped("chess", &[])?;
    /// assert!(chess.position("4k3/8/8/8/8/8/8/4RK2 b")?.is_check());
    /// assert!(chess.position("4k3/8/8/8/8/8/8/4ZK2 b").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(&self, fen: &str) -> Result<Position, FenError> {
        Ok(Position::new(self.clone(), fen::read(self.definition(), fen)?))
    }

    pub(crate) fn load(entry: Entry<'_>, options: &[String], files: &dyn Files) -> Result<Variant, LoadError> {
        let origin = Origin::of(&entry);
        Variant::from_compiled(compile(entry, options, files), origin)
    }

    pub(crate) fn from_compiled(compiled: Compiled, origin: Origin) -> Result<Variant, LoadError> {
        let Compiled { definition, diagnostics, sources, .. } = compiled;
        let Some(definition) = definition else { return Err(LoadError { diagnostics, sources }) };
        let rules = Interpreter::new(definition);
        match starting_position(&rules, &sources) {
            Ok(start) => Ok(Variant(Arc::new(Loaded { rules, sources, origin, start }))),
            Err(fault) => Err(LoadError { diagnostics: vec![fault], sources }),
        }
    }

    pub(crate) fn rules(&self) -> &Interpreter {
        &self.0.rules
    }

    pub(crate) fn definition(&self) -> &Definition {
        self.0.rules.game()
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.0.sources
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// What loads this game again, with its [`sources`](Self::sources) for files.
    pub(crate) fn entry(&self) -> Entry<'_> {
        let (sources, own) = (self.sources(), FileId::default());
        match self.origin() {
            Origin::Shipped(name) => Entry::Shipped(name),
            _ => Entry::File { path: sources.name(own), bytes: sources.text(own).as_bytes() },
        }
    }

    pub(crate) fn is_shuffled(&self) -> bool {
        self.definition().setup.shuffle.is_some()
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = &self.definition().about.chosen;
        f.debug_struct("Variant").field("name", &self.name()).field("options", options).finish()
    }
}

impl Origin {
    pub fn of(entry: &Entry<'_>) -> Origin {
        match entry {
            Entry::Shipped(name) => Origin::Shipped((*name).to_owned()),
            Entry::File { path, .. } => Origin::File((*path).to_owned()),
        }
    }
}

fn owned(options: &[&str]) -> Vec<String> {
    options.iter().map(|&option| option.to_owned()).collect()
}

fn starting_position(rules: &Interpreter, sources: &Sources) -> Result<interp::Position, Diagnostic> {
    let setup = &rules.game().setup;
    let start = fen::read_setup(rules.game()).map_err(|error| {
        let offset = sources.written(setup.span).rfind(&setup.state);
        let place = offset.map_or(setup.span, |offset| setup.span.part(offset + error.at.start..offset + error.at.end));
        Diagnostic::new(Code::BadSetup, place, error.message)
    })?;
    if !setup.may_be_slow && rules.rehearse(&start).is_none() {
        let message = format!("finding the first moves takes more than {} million steps", MOST_STEPS / 1_000_000);
        return Err(Diagnostic::new(Code::Limit, setup.span, message).label("in this position").help(
            "use fewer of the pieces that have very many routes, effects that reach fewer squares, \
             or fewer rules that ask about the reply\nto play it all the same, add `allow limit`",
        ));
    }
    match &setup.shuffle {
        Some(shuffle) if rules.shuffled(&start, 0).is_none() => {
            Err(Diagnostic::new(Code::BadShuffle, shuffle.span, "no arrangement was found that meets this condition")
                .help("loosen the condition, so that at least one arrangement in a thousand meets it"))
        }
        _ => Ok(start),
    }
}
