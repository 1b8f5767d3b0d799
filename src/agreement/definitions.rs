//! Composes random games from the templates, so that any node of the language may meet any other.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::templates::{Part, TABLE, Template};
use crate::board::{Tiling, Vector};
use crate::syntax::{honeycomb, vocabulary};

/// The symbols that the templates give their pieces. The first is royal, and castles with the second.
const SYMBOLS: [char; 6] = ['K', 'A', 'B', 'G', 'D', 'O'];
/// Files and ranks. They cover every width of bitboard.
const SIZES: [(usize, usize); 11] =
    [(5, 5), (5, 6), (6, 6), (6, 6), (7, 5), (8, 8), (8, 8), (5, 7), (9, 8), (13, 10), (16, 13)];

pub(super) fn compose(random: &mut Rng) -> String {
    Composer::new(random).fill("game", &[])
}

struct Composer<'a> {
    random: &'a mut Rng,
    /// What the weights of odd templates are multiplied by.
    oddness: f64,
    /// The flags that hold for the rest of the game.
    granted: Vec<&'static str>,
    /// The types of the holes that are being filled.
    open: Vec<&'static str>,
    /// Indices into the table.
    used: BTreeSet<usize>,
}

impl<'a> Composer<'a> {
    fn new(random: &'a mut Rng) -> Self {
        let oddness = random.choice([0.15, 0.3, 0.6, 1.2]).expect("a choice");
        Composer { random, oddness, granted: Vec::new(), open: Vec::new(), used: BTreeSet::new() }
    }

    fn fill(&mut self, kind: &'static str, flags: &[&'static str]) -> String {
        match kind {
            "rectangle" => return self.rectangle(),
            "hex_files" => return self.hexagons(Tiling::HexFiles),
            "hex_rows" => return self.hexagons(Tiling::HexRows),
            "levels" => return self.levels(),
            "square" => return format!("{}{}", self.random.char('a'..='e'), self.random.u8(1..=5)),
            _ => self.open.push(kind),
        }
        let template = self.choose(kind, flags);
        let texts = template.parts.iter().map(|part| match *part {
            Part::Text(ref text) => text.clone(),
            Part::Hole { kind, place: None } => self.fill(kind, flags),
            Part::Hole { kind, place: Some(place) } => match place.strip_prefix('+') {
                Some(flag) => self.fill(kind, &[flags, &[flag]].concat()),
                None => self.fill(kind, &TABLE.places[place]),
            },
        });
        let text = texts.collect();
        self.open.pop();
        self.granted.extend(&template.grants);
        text
    }

    fn choose(&mut self, kind: &str, flags: &[&str]) -> &'static Template {
        let is_set = |flag: &&str| flags.contains(flag) || self.granted.contains(flag);
        let fits = |it: &Template| it.kind == kind && it.needs.iter().all(is_set) && !it.shuns.iter().any(is_set);
        let fitting = TABLE.templates.iter().enumerate().filter(|(_, template)| fits(template));
        let weighed: Vec<_> = fitting.map(|(index, template)| (index, self.weight(template))).collect();
        let mut left = self.random.f64() * weighed.iter().map(|(_, weight)| weight).sum::<f64>();
        let chosen = weighed.iter().find(|(_, weight)| {
            left -= weight;
            left <= 0.0
        });
        let (index, _) = chosen.or(weighed.last()).unwrap_or_else(|| panic!("no `{kind}` fits {flags:?}"));
        self.used.insert(*index);
        &TABLE.templates[*index]
    }

    /// Nesting a type in itself gets ever less likely, which keeps expressions short.
    fn weight(&self, template: &Template) -> f64 {
        let nesting = template.holes().map(|hole| self.open.iter().filter(|&&open| open == hole).count()).max();
        template.weight * if template.is_odd { self.oddness } else { 1.0 } * 0.6f64.powi(nesting.unwrap_or(0) as i32)
    }

    /// From the top left. Half of those that may have holes do.
    fn cells(&mut self, (files, ranks): (usize, usize), may_have_holes: bool) -> Vec<char> {
        let mut cells = vec!['.'; files * ranks];
        for _ in 0..self.random.usize(3..9) {
            let symbols = if self.random.u8(..20) == 0 { &SYMBOLS[..] } else { &SYMBOLS[1..] };
            let symbol = *self.random.choice(symbols).expect("a choice");
            let cell = self.random.usize(..files * (ranks / 2));
            (cells[cell], cells[files * ranks - 1 - cell]) = (symbol.to_ascii_lowercase(), symbol);
        }
        for _ in 0..self.random.choice([0, 0, 1, 4]).filter(|_| may_have_holes).unwrap_or(0) {
            cells[self.random.usize(files..files * (ranks - 1))] = '*';
            self.granted.push("holes");
        }
        let home = files * (ranks - 1);
        (cells[2], cells[home + 2], cells[files - 1], cells[home + files - 1]) = ('k', 'K', 'a', 'A');
        cells
    }

    /// Some give pieces in hand.
    fn rectangle(&mut self) -> String {
        let (files, ranks) = self.random.choice(SIZES).expect("a choice");
        let cells = self.cells((files, ranks), true);
        if self.random.f64() < self.oddness / 5.0 {
            let rows: Vec<String> = cells.chunks(files).map(fen_row).collect();
            return format!("setup \"{}[ABbg] {}\"", rows.join("/"), if self.random.bool() { 'w' } else { 'b' });
        }
        format!("board {}", squares(&cells, files))
    }

    /// The braces of a rhombus, or one whose sharp far corner is cut off.
    fn hexagons(&mut self, tiling: Tiling) -> String {
        let (files, ranks) = self.random.choice([(5, 5), (6, 6), (7, 7), (9, 8), (12, 11)]).expect("a choice");
        let is_cut = ranks > 6 && self.random.bool();
        let point = |index: usize| Vector::new((index % files) as i16, (ranks - 1 - index / files) as i16);
        let cells = self.cells((files, ranks), false).into_iter().enumerate().skip(usize::from(is_cut));
        self.granted.extend(is_cut.then_some("wrap"));
        let lines = honeycomb::draw(cells.map(|(index, cell)| (point(index), cell.to_string())).collect(), tiling);
        format!("{{\n{}\n}}", lines.join("\n"))
    }

    /// The royal pieces start on the first.
    fn levels(&mut self) -> String {
        let (size, count) = self.random.choice([((5, 5), 2), ((5, 5), 3), ((6, 6), 2), ((7, 7), 3)]).expect("a choice");
        let level = |name| {
            let cells = self.cells(size, true).into_iter();
            let cells: Vec<char> =
                cells.map(|cell| if name != 'A' && "kKaA".contains(cell) { '.' } else { cell }).collect();
            format!("board {name} {}\n", squares(&cells, size.0))
        };
        ('A'..).take(count).map(level).collect()
    }
}

fn squares(cells: &[char], files: usize) -> String {
    let rows: Vec<String> = cells.chunks(files).map(|row| row.iter().flat_map(|&cell| [' ', cell]).collect()).collect();
    format!("{{\n{}\n}}", rows.join("\n"))
}

fn fen_row(row: &[char]) -> String {
    let runs = row.chunk_by(|a, b| (*a, *b) == ('.', '.'));
    runs.map(|run| if run[0] == '.' { run.len().to_string() } else { run[0].to_string() }).collect()
}

#[test]
fn composed_games_use_every_template_and_every_word_of_the_language() {
    let mut words: BTreeSet<&str> = vocabulary::words().collect();
    let mut templates: BTreeSet<usize> = (0..TABLE.templates.len()).collect();
    for seed in 0..20_000 {
        let mut random = Rng::with_seed(seed);
        let mut composer = Composer::new(&mut random);
        for word in composer.fill("game", &[]).split(|c: char| !c.is_alphabetic()) {
            words.remove(word);
        }
        templates.retain(|index| !composer.used.contains(index));
        if words.is_empty() && templates.is_empty() {
            return;
        }
    }
    let templates: Vec<_> = templates.into_iter().map(|index| TABLE.templates[index].text).collect();
    panic!("src/agreement/templates.txt never uses the words {words:?}, nor its templates {templates:?}");
}
