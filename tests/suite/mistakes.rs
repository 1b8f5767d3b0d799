//! Makes one small mistake at a time in the shipped files. Each must be reported on its line, with no
//! noise about other lines, or else leave a valid game.

use fastrand::Rng;
use wazir::Variant;

use crate::program::shipped_files;

/// Returns the line with a mistake in it, if it has room for that kind.
type Slip = fn(&str, &mut Rng) -> Option<String>;

fn without(line: &str, mark: char, random: &mut Rng) -> Option<String> {
    let (at, _) = random.choice(line.match_indices(mark).collect::<Vec<_>>())?;
    Some([&line[..at], &line[at + 1..]].concat())
}

/// Changes one word of at least `length` letters.
fn in_a_word(line: &str, length: usize, random: &mut Rng, change: fn(&mut Vec<u8>, usize)) -> Option<String> {
    let words = line.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '_');
    let word = random.choice(words.filter(|word| word.len() >= length).collect::<Vec<_>>())?;
    let start = word.as_ptr().addr() - line.as_ptr().addr();
    let mut letters = word.as_bytes().to_vec();
    change(&mut letters, random.usize(..=word.len() - length.min(2)));
    Some([&line[..start], str::from_utf8(&letters).unwrap(), &line[start + word.len()..]].concat())
}

const SLIPS: [(&str, Slip); 10] = [
    ("a dropped {", |line, random| without(line, '{', random)),
    ("a dropped }", |line, random| without(line, '}', random)),
    ("a dropped bracket", |line, random| without(line, if random.bool() { '(' } else { ')' }, random)),
    ("a dropped quote", |line, random| without(line, '"', random)),
    ("a dropped comma", |line, random| without(line, ',', random)),
    ("a short board row", |line, random| without(line, '.', random).filter(|_| line.contains(". ."))),
    ("swapped letters", |line, random| in_a_word(line, 3, random, |word, at| word.swap(at, at + 1))),
    ("a dropped letter", |line, random| in_a_word(line, 4, random, |word, at| _ = word.remove(at))),
    ("a wrong letter", |line, random| in_a_word(line, 1, random, |word, at| word[at] = word[at] & 0x20 | b'E')),
    ("a wrong case", |line, random| in_a_word(line, 2, random, |word, _| word[0] ^= 0x20)),
];

/// The lines of the game's own file that each message shows.
fn blamed_lines(messages: &str) -> Vec<Vec<usize>> {
    let lines = |message: &str| {
        let own = message.split("╭─[text:").skip(1);
        own.map(|place| place.split(':').next().unwrap().parse().unwrap()).collect()
    };
    messages.split("error[").skip(1).map(lines).collect()
}

#[test]
fn each_is_reported_on_its_line_or_leaves_a_valid_game() {
    let mut random = Rng::with_seed(6);
    let (mut reported, mut wrong) = (0, Vec::new());
    for (game, text) in shipped_files() {
        let lines: Vec<&str> = text.lines().collect();
        // Loading runs no test, so one is enough to try the syntax on.
        let second_test = (0..lines.len()).filter(|&index| lines[index].starts_with("test ")).nth(1);
        for (kind, slip) in SLIPS {
            let code = (0..second_test.unwrap_or(lines.len())).filter(|&index| !lines[index].contains('#'));
            let spoiled: Vec<_> = code.filter_map(|index| Some((index, slip(lines[index], &mut random)?))).collect();
            let Some((index, line)) = random.choice(spoiled) else { continue };
            let text = [&lines[..index], &[line.as_str()], &lines[index + 1..]].concat().join("\n");
            let Err(error) = Variant::from_text(&text, &[]) else { continue };
            // A line that held only its `}` is now blank, so the line above is the place.
            let place = if line.trim().is_empty() { index } else { index + 1 };
            let blamed = blamed_lines(&error.to_string());
            reported += 1;
            if !blamed.iter().all(|lines| lines.contains(&place)) {
                wrong.push(format!("{kind} in {game}, line {}: {line}\n{error}", index + 1));
            }
        }
    }
    assert!(wrong.is_empty(), "{} of {reported} are misreported:\n\n{}", wrong.len(), wrong.join("\n\n"));
    assert!(reported >= 200, "only {reported} mistakes were made");
}
