//! Sets of squares on Fairy-Stockfish's largest board, which do not depend on a game's own size.

use std::ops::{BitAnd, BitOr, Not};

pub(crate) const MAX_FILES: u8 = 12;
pub(crate) const MAX_RANKS: u8 = 10;

/// A file and a rank, both from 0.
pub(crate) type Place = (u8, u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Region(u128);

impl Region {
    pub const NOWHERE: Region = Region(0);

    pub fn select(keep: impl Fn(Place) -> bool) -> Self {
        all_places().filter(|&place| keep(place)).collect()
    }

    pub fn has(self, (file, rank): Place) -> bool {
        file < MAX_FILES && rank < MAX_RANKS && self.0 >> (rank * MAX_FILES + file) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Region::NOWHERE
    }

    pub fn meets(self, other: Region) -> bool {
        !(self & other).is_empty()
    }

    pub fn covers(self, other: Region) -> bool {
        !other.meets(!self)
    }

    /// Along the ranks from a1.
    pub fn places(self) -> impl Iterator<Item = Place> {
        all_places().filter(move |&place| self.has(place))
    }

    /// Upside down, on a board of so many ranks.
    pub fn mirrored(self, ranks: u8) -> Self {
        Region::select(|(file, rank)| rank < ranks && self.has((file, ranks - 1 - rank)))
    }

    pub fn shifted(self, (right, up): (i8, i8)) -> Self {
        Region::select(|(file, rank)| self.has((file.wrapping_sub_signed(right), rank.wrapping_sub_signed(up))))
    }
}

fn all_places() -> impl Iterator<Item = Place> {
    (0..MAX_RANKS).flat_map(|rank| (0..MAX_FILES).map(move |file| (file, rank)))
}

impl FromIterator<Place> for Region {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        Region(places.into_iter().fold(0, |bits, (file, rank)| bits | 1 << (rank * MAX_FILES + file)))
    }
}

impl BitAnd for Region {
    type Output = Region;

    fn bitand(self, other: Region) -> Region {
        Region(self.0 & other.0)
    }
}

impl BitOr for Region {
    type Output = Region;

    fn bitor(self, other: Region) -> Region {
        Region(self.0 | other.0)
    }
}

impl Not for Region {
    type Output = Region;

    fn not(self) -> Region {
        Region(!self.0 & ((1 << (MAX_FILES * MAX_RANKS)) - 1))
    }
}
