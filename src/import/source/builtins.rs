//! The games that Fairy-Stockfish knows without a file, which a section may name as its parent.

use indexmap::IndexMap;

use super::ini;
use super::piece_type::Type;
use super::settings::Settings;
use crate::diagnostic::FileId;

const TEXT: &str = include_str!("builtins.ini");

pub(crate) struct Builtins(IndexMap<&'static str, Settings>);

impl Builtins {
    pub fn new() -> Self {
        let mut builtins = Builtins(IndexMap::new());
        for section in ini::read(TEXT, FileId::default()).0 {
            let mut game = section.parent.map_or_else(|| builtins.template(), |parent| builtins.0[parent.text].clone());
            let mut faults = section.faults.clone();
            game.apply(&section, true, &mut faults);
            debug_assert!(faults.is_empty(), "{}: {faults:?}", section.name.text);
            game.lineage.push(section.name.text);
            game.free_drops = section.name.text == "ataxx";
            builtins.0.insert(section.name.text, game);
        }
        builtins
    }

    pub fn get(&self, name: &str) -> Option<&Settings> {
        self.0.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// What a section without a parent starts from: chess with no pieces.
    pub fn template(&self) -> Settings {
        let mut game = self.get("chess").cloned().unwrap_or_default();
        Type::all().for_each(|piece| game.remove_piece(piece));
        game.lineage.clear();
        game
    }
}
