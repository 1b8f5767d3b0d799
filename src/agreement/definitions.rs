//! Writes random games that mix every kind of rule.

use std::fmt::Write;

use fastrand::Rng;

const NAMES: [&str; 6] = ["Chief", "Alpha", "Beta", "Gamma", "Delta", "Omega"];
const SYMBOLS: [char; 6] = ['K', 'A', 'B', 'G', 'D', 'O'];

const PLAIN: &[&str] =
    &["K", "N", "R", "B", "Q", "W", "F", "mQ", "mR", "fmW fcF", "fmW fceF", "NN", "R2", "fRbB3", "mNcB", "DD", "fsW"];
const FANCY: &[&str] = &[
    "mRcpR",
    "pB",
    "gQ",
    "mK pafK",
    "nN",
    "nA",
    "nD",
    "jD",
    "afsW",
    "FyafsF",
    "WyafsW",
    "zB",
    "qN",
    "cafmF",
    "caK",
    "cabK",
    "mQcafmQ",
    "mQcaibQ",
    "dK",
    "ucdK",
    "oR",
    "oN",
    "kQ",
    "jR",
    "pR3",
    "ifmnD",
    "fmW*",
    "mpafN",
    "aK",
    "tK",
    "fcafmF repeated",
    "mceK",
    "(cafmaf)cafmR",
    "fcavW",
    "mcaK",
    "tpafR",
    "nDD",
];
const AURAS: &[&str] = &["K", "K", "N", "W", "R", "B2", "nN", "pR", "FyafsF"];
const LIMITS: &[&str] =
    &["cannot move", "cannot capture", "cannot capture by displacement", "cannot give check", "cannot be captured"];
const CONDITIONS: &[&str] = &[
    "from in rank 1..2",
    "to in file a..c",
    "not to in last rank",
    "unmoved",
    "any victims",
    "no victims",
    "no victims & $",
    "to in enemy $",
    "any (to + K) & friend",
    "no (from + W) & enemy",
    "count friend $ >= 2",
    "White",
    "not in check",
    "no path & pieces",
    "to + step in empty",
    "from in $",
    "no file of to & friend $",
    "not to in attacked",
    "after (any friend $)",
    "to in previous (to + K)",
    "from in rank 2 or to in enemy",
    "all victims in ($ | Chief)",
    "to in reach R from friend Chief",
    "to in (enemy if unmoved else empty)",
    "(from | to) in rank 3",
    "from + K in empty",
    "any (to if from in $)",
    "no (path & pieces) except $",
];
const EFFECTS: &[&str] = &[
    "capture to + step",
    "capture from - step",
    "capture from - (to - from)",
    "capture to + s(2,0)",
    "capture path",
    "capture (to + W) & $",
    "for d in W { capture to + d if to + 2 * d in friend }",
    "capture to + F if no victims",
    "capture file of to & rank of friend Chief",
    "destroy to + W",
    "destroy to",
    "destroy (to + K) except $",
    "convert to + W",
    "put friend $ on from",
    "put enemy $ on to + fW",
    "put victim on from",
    "carry to onto from",
    "carry from - step onto from",
    "become $",
    "become enemy",
    "again with to if not continuing",
    "allow en passant",
    "capture to + fW if unmoved",
    "capture (to + N) except attacked",
    "capture first of (to + K) & enemy",
];
const RULES: &[&str] = &[
    "captures go to hand",
    "captures go to hand",
    "must capture",
    "check needs all royals",
    "on capture { destroy to | ((to + K) except $) }",
    "on capture { capture to + W }",
    "on move { convert to + fW }",
    "on move { again if not continuing and not after (enemy in check) }",
    "on capture { become enemy }",
    "forbid if after (enemy in check)",
    "forbid if dropping and after (enemy checkmated)",
    "forbid if any victims & $ and to in rank 3",
    "forbid if to in previous (from)",
    "compel most count victims",
    "win if friend Chief in last rank",
    "lose if no friend $",
    "lose if count friend <= 4 and any enemy $ or count enemy = 3",
    "forbid if from in $ and to in file a",
    "counter checks counts my moves if after (enemy in check); win if checks >= 3",
    "counter calm counts moves since any victims or from in $; draw if calm >= 20",
];

struct Writer<'a> {
    random: &'a mut Rng,
    /// One in this many choices is an odd rule, so that some games have just one.
    rarity: u8,
    text: String,
}

pub(super) fn random(random: &mut Rng) -> String {
    let rarity = random.choice([2, 3, 5, 10]).expect("a choice");
    let mut writer = Writer { random, rarity, text: "variant \"Random\"\n".into() };
    let files = writer.board();
    (0..NAMES.len()).for_each(|index| writer.piece(index, files));
    writer.line("rules { lose if checkmated; draw if stalemated }");
    for rule in RULES {
        if writer.random.u8(..12) == 0 && writer.is_odd() {
            let rule = writer.named(rule);
            writer.line(&format!("rules {{ {rule} }}"));
        }
    }
    writer.text
}

impl Writer<'_> {
    fn is_odd(&mut self) -> bool {
        self.random.u8(..self.rarity) == 0
    }

    fn is_very_odd(&mut self) -> bool {
        self.is_odd() && self.random.u8(..3) == 0
    }

    fn line(&mut self, line: &str) {
        writeln!(self.text, "{line}").expect("writing to a string");
    }

    /// Fills in `$` with the name of a piece.
    fn named(&mut self, template: &str) -> String {
        template.replace('$', NAMES[self.random.usize(..NAMES.len())])
    }

    fn pick(&mut self, templates: &[&str]) -> String {
        let template = templates[self.random.usize(..templates.len())];
        self.named(template)
    }

    /// Returns the number of files. The sizes cover every width of bitboard.
    fn board(&mut self) -> usize {
        let sizes = [(5, 5), (5, 6), (6, 6), (6, 6), (7, 5), (8, 8), (8, 8), (5, 7), (9, 8), (13, 10), (16, 13)];
        let (files, ranks) = self.random.choice(sizes).expect("a choice");
        let mut cells = vec!['.'; files * ranks];
        let holes = if self.is_odd() { 3 } else { 0 };
        for _ in 0..holes {
            cells[self.random.usize(files..files * (ranks - 1))] = '*';
        }
        for _ in 0..self.random.usize(3..9) {
            let kinds = if self.is_very_odd() { 0.. } else { 1.. };
            let symbol = SYMBOLS[self.random.usize(kinds.start..SYMBOLS.len())];
            let cell = self.random.usize(..files * (ranks / 2));
            cells[cell] = symbol.to_ascii_lowercase();
            cells[files * ranks - 1 - cell] = symbol;
        }
        let home = files * (ranks - 1);
        (cells[2], cells[home + 2], cells[files - 1], cells[home + files - 1]) = ('k', 'K', 'a', 'A');
        let rows: Vec<String> =
            cells.chunks(files).map(|row| row.iter().flat_map(|&cell| [' ', cell]).collect()).collect();
        self.line(&format!("board {{\n{}\n}}", rows.join("\n")));
        if self.is_very_odd() {
            self.line("wrap files");
        }
        files
    }

    fn piece(&mut self, index: usize, files: usize) {
        self.line(&format!("piece {} {} {{", NAMES[index], SYMBOLS[index]));
        if index == 0 {
            let when = if self.is_very_odd() { " if count friend Chief = 1" } else { "" };
            self.line(&format!("royal{when}\nmove K"));
            if self.random.bool() {
                self.line(&format!("castle to {}1 with Alpha to c1", if files > 5 { 'e' } else { 'd' }));
            }
            if self.is_very_odd() {
                self.line("castle alone mD");
            }
        } else if self.is_very_odd() && self.is_odd() {
            self.line("royal");
        }
        for _ in 0..self.random.usize(if index == 0 { 0..2 } else { 1..3 }) {
            let line = self.move_line(true);
            self.line(&line);
        }
        if index > 0 && self.is_odd() {
            let choices: Vec<_> =
                NAMES.iter().filter(|&&name| name != NAMES[index] && self.random.u8(..3) == 0).copied().collect();
            let verb = self.pick(&["promote to", "may promote to", "may promote to lost"]);
            let when = self.pick(&["to in last rank", "to in rank 4..5 or from in rank 4", "any victims"]);
            if !choices.is_empty() {
                self.line(&format!("{verb} {} if {when}", choices.join(", ")));
            }
        }
        if self.is_very_odd() {
            let body = if self.random.u8(..3) == 0 { self.move_line(false) } else { self.pick(LIMITS) };
            let (pattern, on) = (self.pick(AURAS), self.pick(&["enemy", "enemy", "friend", "pieces except $"]));
            self.line(&format!("aura {pattern} on {on} {{ {body} }}"));
        }
        if self.is_very_odd() && self.random.bool() {
            let limit = self.pick(LIMITS);
            self.line(&limit);
        }
        if self.is_very_odd() {
            let drop = self.pick(&[
                "drop if no file of to & friend $",
                "drop if not to in last rank",
                "drop { capture to + fW }",
                "drop; drop as $",
            ]);
            self.line(&drop);
        }
        self.line("}");
    }

    fn move_line(&mut self, may_copy: bool) -> String {
        let way = match self.random.u8(..8) {
            _ if !self.is_odd() => self.pick(PLAIN),
            0 | 1 if may_copy => {
                self.pick(&["like last mover", "like friend & (from + K)", "like pieces & (from + W)"])
            }
            2 => {
                return self.pick(&[
                    "move stay",
                    "move stay if from + W in empty",
                    "move stay { capture from + W }",
                    "move mN once",
                    "move fmnD { allow en passant }",
                ]);
            }
            _ => self.pick(FANCY),
        };
        let once = if self.is_very_odd() && self.random.bool() { " once" } else { "" };
        let condition = if self.is_odd() { format!(" if {}", self.pick(CONDITIONS)) } else { String::new() };
        let effects = match (self.is_odd(), self.is_very_odd()) {
            (true, true) => format!(" {{ {}; {} }}", self.pick(EFFECTS), self.pick(EFFECTS)),
            (true, false) => format!(" {{ {} }}", self.pick(EFFECTS)),
            (false, _) => String::new(),
        };
        format!("move {way}{once}{condition}{effects}")
    }
}
