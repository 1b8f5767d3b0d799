//! Direction letters: which leaps they pick on a first leg, and which turns on a later one.

use std::f64::consts::FRAC_PI_4;

use super::atom::{Class, ring, turned};
use super::{BetzaError, Fault};
use crate::board::Vector;
use crate::syntax::betza::Letter;

/// The side to which a route last turned: -1 for left, 1 for right, 0 if it has not.
pub(super) type Bend = i8;

/// One letter, or two that joined.
#[derive(Clone, Copy, Debug)]
enum Group {
    Single(char),
    Pair(char, char),
    Half(char),
    /// `hr` or `hl`.
    Chiral(char),
}

/// The direction letters of one leg. With none, it admits everything.
#[derive(Clone, Debug)]
pub(super) struct Directions {
    class: Class,
    groups: Vec<Group>,
}

impl Directions {
    pub fn read(mut letters: &[Letter], class: Class) -> Result<Directions, BetzaError> {
        let mut groups = Vec::new();
        while let [first, rest @ ..] = letters {
            let joined = rest.first().map(|&second| join(*first, second, class)).transpose()?.flatten();
            if joined.is_none() && first.symbol == 'h' {
                return Err(first.fault(Fault::BadHalf));
            }
            groups.push(joined.unwrap_or(Group::Single(first.symbol)));
            letters = &rest[usize::from(joined.is_some())..];
        }
        Ok(Directions { class, groups })
    }

    pub fn is_unsaid(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn admit(&self, leap: Vector) -> bool {
        self.is_unsaid() || self.admit_after(leap, 0)
    }

    /// Whether a later leg may turn so many places clockwise. Unless told, it never turns straight back.
    pub fn admit_turn(&self, places: i8, bend: Bend) -> bool {
        if self.is_unsaid() { places != 4 } else { self.admit_after(turned(Vector::new(0, 1), places), bend) }
    }

    /// Whether `q` or `z` asks which way the route turned before.
    pub fn recall_bend(&self) -> bool {
        self.groups.iter().any(|group| match *group {
            Group::Pair(first, second) => "qz".contains(first) || "qz".contains(second),
            Group::Single(letter) | Group::Half(letter) | Group::Chiral(letter) => "qz".contains(letter),
        })
    }

    fn admit_after(&self, leap: Vector, bend: Bend) -> bool {
        let (wide, high) = (leap.right.abs(), leap.forward.abs());
        let towards = |letter| goes(leap, letter, bend);
        let mostly = |letter| if is_vertical(letter) { high > wide } else { wide > high };
        self.groups.iter().any(|group| match *group {
            Group::Single(letter) => towards(letter) && (self.class == Class::Diagonal || mostly(letter)),
            Group::Pair(first, second) => {
                towards(first) && towards(second) && (self.class != Class::Oblique || mostly(second))
            }
            Group::Half(letter) => towards(letter),
            Group::Chiral(side) => ((leap.right * leap.forward > 0) == (high > wide)) == (side == 'r'),
        })
    }
}

fn join(first: Letter, second: Letter, class: Class) -> Result<Option<Group>, BetzaError> {
    Ok(match (first.symbol, second.symbol) {
        ('h', side @ ('l' | 'r')) if class == Class::Oblique => Some(Group::Chiral(side)),
        ('h', _) => None,
        (a, b) if a == b => Some(Group::Single(a)),
        _ if class == Class::Orthogonal => None,
        (a @ ('f' | 'b' | 'l' | 'r'), 'h') => Some(Group::Half(a)),
        (_, 'h') => None,
        (a, b) if is_vertical(a) != is_vertical(b) => {
            (class != Class::Oblique || !"sv".contains(a)).then_some(Group::Pair(a, b))
        }
        (a, b) if "sv".contains(a) || "sv".contains(b) => {
            return Err(Fault::Redundant(a, b).at(first.at.min(second.at)..first.at.max(second.at) + 1));
        }
        _ => None,
    })
}

fn is_vertical(letter: char) -> bool {
    "fbv".contains(letter)
}

/// Whether the leap makes any headway in the letter's direction.
fn goes(leap: Vector, letter: char, bend: Bend) -> bool {
    let side = leap.right.signum() as Bend;
    match letter {
        'f' => leap.forward > 0,
        'b' => leap.forward < 0,
        'v' => leap.forward != 0,
        'l' => side < 0,
        'r' => side > 0,
        'q' => side != 0 && side != -bend,
        'z' => side != 0 && side != bend,
        _ => side != 0,
    }
}

/// The clockwise angle from one leap to the next, in radians from -π to π.
pub(super) fn angle(heading: Vector, leap: Vector) -> f64 {
    let across = heading.forward * leap.right - heading.right * leap.forward;
    let along = heading.right * leap.right + heading.forward * leap.forward;
    f64::from(across).atan2(f64::from(along))
}

/// How many places clockwise, from -3 to 4, one leap is from another. Between different rings
/// that is the nearest multiple of 45°.
pub(super) fn places_between(heading: Vector, leap: Vector) -> i8 {
    let place = |leap| ring(heading).iter().position(|&other| other == leap).map(|place| place as i8);
    let places = match (place(heading), place(leap)) {
        (Some(from), Some(to)) => to - from,
        _ => (angle(heading, leap) / FRAC_PI_4).round() as i8,
    };
    (places + 3).rem_euclid(8) - 3
}
