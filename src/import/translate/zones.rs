//! Regions as the language writes them: seen by each side from its own end, and named if they are long.

use super::Translator;
use super::phrases::{unbracketed, union};
use crate::board::{PerSide, Side};
use crate::import::source::region::{Place, Region};

/// A longer set gets a name.
const LONGEST_UNNAMED: usize = 20;
pub(super) const BOTH_SIDES: PerSide<bool> = PerSide([true; 2]);

fn file_name(file: u8) -> char {
    char::from(b'a' + file)
}

pub(super) fn square_name((file, rank): Place) -> String {
    format!("{}{}", file_name(file), rank + 1)
}

fn range(first: String, last: String) -> String {
    if first == last { first } else { format!("{first}..{last}") }
}

/// The first and last of each unbroken run.
fn runs(numbers: &[u8]) -> impl Iterator<Item = (u8, u8)> {
    numbers.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1]))
}

/// Whole ranks, then whole files, then rectangles.
fn parts(region: Region, board: Region, (last_file, last_rank): Place) -> Vec<String> {
    let mut left = region;
    let mut whole_lines = |last: u8, line_of: fn(Place) -> u8| -> Vec<u8> {
        let line = |number: u8| board & Region::select(|place| line_of(place) == number);
        let found: Vec<u8> = (0..=last).filter(|&it| region.covers(line(it)) && left.meets(line(it))).collect();
        left = found.iter().fold(left, |left, &number| left & !line(number));
        found
    };
    let (ranks, files) = (whole_lines(last_rank, |place| place.1), whole_lines(last_file, |place| place.0));
    let rank_run = |(first, last): (u8, u8)| match first == last_rank {
        true => "last rank".to_owned(),
        false => format!("rank {}", range((first + 1).to_string(), (last + 1).to_string())),
    };
    let file_run = |(first, last)| format!("file {}", range(file_name(first).into(), file_name(last).into()));
    let mut parts: Vec<String> = runs(&ranks).map(rank_run).chain(runs(&files).map(file_run)).collect();
    while let Some((file, rank)) = { left }.places().next() {
        let right = (file..=last_file).take_while(|&it| left.has((it, rank))).last().unwrap_or(file);
        let is_full = |&rank: &u8| (file..=right).all(|file| left.has((file, rank)));
        let top = (rank..=last_rank).take_while(is_full).last().unwrap_or(rank);
        parts.push(range(square_name((file, rank)), square_name((right, top))));
        left = left & !Region::select(|at| (file..=right).contains(&at.0) && (rank..=top).contains(&at.1));
    }
    parts
}

impl Translator<'_> {
    /// A set that can stand beside any operator.
    pub(super) fn squares(&self, region: Region, side: Side) -> String {
        let corner = (self.game.last_file, self.game.last_rank);
        let seen = |region: Region| if side == Side::White { region } else { region.mirrored(corner.1 + 1) };
        let (region, board) = (seen(region & self.start.board), seen(self.start.board));
        if region.is_empty() || region == board {
            return if region.is_empty() { "nowhere" } else { "anywhere" }.to_owned();
        }
        let listed = union(parts(region, board, corner));
        let excepted = format!("(anywhere except {})", union(parts(board & !region, board, corner)));
        if excepted.len() < listed.len() { excepted } else { listed }
    }

    /// One region for each of `sides`, as a set that both can read.
    pub(super) fn area(&mut self, name: &str, regions: PerSide<Region>, sides: PerSide<bool>) -> String {
        match self.halves(regions, sides) {
            [white, black] if white == black && white.len() <= LONGEST_UNNAMED => white,
            halves => self.zone_of(name, halves),
        }
    }

    /// As [`area`](Self::area), but always by name.
    pub(super) fn zone(&mut self, name: &str, regions: PerSide<Region>, sides: PerSide<bool>) -> String {
        self.zone_of(name, self.halves(regions, sides))
    }

    /// The condition that `subject` is in the area, or nothing if it must be.
    pub(super) fn within(
        &mut self,
        subject: &str,
        name: &str,
        regions: PerSide<Region>,
        sides: PerSide<bool>,
    ) -> String {
        match self.area(name, regions, sides).as_str() {
            "anywhere" => String::new(),
            area => format!("{subject} in {area}"),
        }
    }

    fn halves(&self, regions: PerSide<Region>, sides: PerSide<bool>) -> [String; 2] {
        Side::BOTH.map(|side| if sides[side] { side } else { !side }).map(|side| self.squares(regions[side], side))
    }

    pub(super) fn zone_of(&mut self, name: &str, [white, black]: [String; 2]) -> String {
        let (white, black) = (unbracketed(&white), unbracketed(&black));
        let meaning = if white == black { white.to_owned() } else { format!("{white} for White, {black} for Black") };
        self.declare("zone", name, &meaning)
    }

    /// Returns the name, with a number after it if it already means something else.
    pub(super) fn declare(&mut self, keyword: &str, name: &str, meaning: &str) -> String {
        let mut numbered = name.to_owned();
        for number in 2.. {
            let statement = format!("{keyword} {numbered} = {meaning}");
            if *self.outline.names.entry(numbered.clone()).or_insert_with(|| statement.clone()) == statement {
                break;
            }
            numbered = format!("{name}_{number}");
        }
        numbered
    }
}
