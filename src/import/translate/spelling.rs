//! Strides as Betza that means the same to us as to every other reader.

use std::collections::{BTreeMap, BTreeSet};

use crate::import::source::gait::{Leap, Stride, Strides, Style, atom_of, picked};

/// From the most leaps to the fewest.
const OBLIQUE: [&str; 24] = [
    "fh", "bh", "lh", "rh", "v", "s", "hr", "hl", "f", "b", "l", "r", "fs", "bs", "lv", "rv", "lf", "rf", "lb", "rb",
    "fl", "fr", "bl", "br",
];
const DIAGONAL: [&str; 8] = ["f", "b", "l", "r", "fl", "fr", "bl", "br"];
const ORTHOGONAL: [&str; 6] = ["v", "f", "b", "s", "l", "r"];

/// The terms for some quiet moves and captures, of which some may be made en passant. `atoms` gives their order.
pub(super) fn spell(quiet: &Strides, captures: &Strides, en_passant: &Strides, atoms: &[Leap]) -> String {
    let mut groups: BTreeMap<_, BTreeSet<Leap>> = BTreeMap::new();
    for stride in quiet.iter().chain(captures).chain(en_passant) {
        let (order, modes) = match [quiet, captures, en_passant].map(|strides| strides.contains(stride)) {
            [true, false, _] => (0, "m"),
            [true, true, _] => (1, ""),
            [false, true, false] => (2, "c"),
            [false, true, true] => (2, "ce"),
            [false, false, _] => (2, "e"),
        };
        let atom = atom_of(stride.leap);
        let place = atoms.iter().position(|&written| written == atom);
        groups.entry((order, modes, place, stride.style, stride.range, atom)).or_default().insert(stride.leap);
    }
    let mut terms: Vec<(String, &str, String)> = Vec::new();
    for ((_, modes, _, style, range, atom), leaps) in groups {
        let (manner, letter, suffix) = letters(Stride { style, leap: atom, range });
        for directions in directions(atom, leaps) {
            let modifiers = format!("{directions}{modes}{manner}");
            let is_half = |(others, half, rest): &&mut (String, &str, String)| {
                directions.is_empty() && *others == modifiers && *rest == suffix && compass(half, letter).is_some()
            };
            match terms.iter_mut().find(is_half) {
                Some(term) => term.1 = compass(term.1, letter).unwrap_or(letter),
                None => terms.push((modifiers, letter, suffix.clone())),
            }
        }
    }
    let are_bare = terms.iter().all(|(modifiers, letter, rest)| modifiers.len() + letter.len() + rest.len() == 1);
    let terms: Vec<String> =
        terms.iter().map(|(modifiers, letter, rest)| format!("{modifiers}{letter}{rest}")).collect();
    terms.join(if are_bare { "" } else { " " })
}

/// Plain leaps to these places.
pub(super) fn spell_leaps(leaps: impl IntoIterator<Item = Leap>) -> String {
    let strides = leaps.into_iter().map(|leap| Stride { style: Style::Leap, leap, range: 0 }).collect();
    spell(&strides, &strides, &Strides::new(), &[])
}

fn compass(one: &str, other: &str) -> Option<&'static str> {
    match (one.min(other), one.max(other)) {
        ("F", "W") => Some("K"),
        ("B", "R") => Some("Q"),
        _ => None,
    }
}

/// What stands before the atom, the atom, and what follows it.
fn letters(stride: Stride) -> (&'static str, &'static str, String) {
    let rides = stride.style >= Style::Ride;
    let letter = match stride.leap {
        (1, 0) if rides => "R",
        (1, 1) if rides => "B",
        (2, 1) if rides && stride.range == 0 => "NN",
        (1, 0) => "W",
        (1, _) => "F",
        (2, 0) => "D",
        (2, 1) => "N",
        (2, _) => "A",
        (_, 0) => "H",
        (_, 1) => "C",
        (_, 2) => "Z",
        _ => "G",
    };
    let manner = match stride.style {
        Style::Leap | Style::Ride => "",
        Style::Lame => "n",
        Style::Hop => "p",
        Style::Grasshop => "g",
    };
    (manner, letter, if stride.range == 0 { String::new() } else { stride.range.to_string() })
}

/// One prefix for each term that the leaps need.
fn directions(atom: Leap, mut leaps: BTreeSet<Leap>) -> Vec<String> {
    if leaps == picked(atom, None) {
        return vec![String::new()];
    }
    let choices: &[&str] = match atom {
        (_, 0) => &ORTHOGONAL,
        (long, short) if long == short => &DIAGONAL,
        _ => &OBLIQUE,
    };
    let mut chosen = Vec::new();
    for prefix in choices {
        let named = picked(atom, Some([0, prefix.len() - 1].map(|at| prefix.as_bytes()[at])));
        if named.is_subset(&leaps) {
            leaps = &leaps - &named;
            chosen.push((*prefix).to_owned());
        }
    }
    if atom.1 == 0 { vec![chosen.concat()] } else { chosen }
}
