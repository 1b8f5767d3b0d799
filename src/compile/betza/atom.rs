//! A term's capital letter and range: which leaps it makes, and how many in a row.

use super::{BetzaError, Fault};
use crate::board::{Geometry, MAX_SIDE, Vector};
use crate::ir::Distance;
use crate::syntax::betza::{self, Suffix};

const MAX_RANGE: u16 = 99;
pub(super) const RIDE: Distance = up_to(Distance::UNLIMITED);

pub(super) const fn up_to(max: u16) -> Distance {
    Distance::Leaps { min: 1, max }
}

/// Decides what direction letters mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Orthogonal,
    Diagonal,
    Oblique,
    Compass,
    Universal,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Atom {
    pub class: Class,
    /// The image with `0 <= right <= forward`.
    pub leap: Vector,
    pub distance: Distance,
    /// Whether a number gave the distance, so that `zF1` differs from `zF`.
    pub numbered: bool,
}

impl Atom {
    pub fn of(term: &betza::Term) -> Result<Atom, BetzaError> {
        let mut atom = match term.atom {
            betza::Atom::Named { symbol, doubled } => Atom::named(symbol, doubled),
            betza::Atom::Coordinates(a, b) => Atom::leaper(a.min(b), a.max(b)),
        }
        .map_err(|fault| fault.at(term.atom_range.clone()))?;
        for stretch in &term.stretches {
            if atom.distance != Distance::ONE || matches!(atom.class, Class::Compass | Class::Universal) {
                return Err(stretch.fault(Fault::BadStretch(stretch.symbol)));
            }
            let longer = atom.leap + if stretch.symbol == 'X' { Vector::new(0, 3) } else { Vector::new(2, 2) };
            atom = Atom::leaper(longer.right.unsigned_abs(), longer.forward.unsigned_abs())
                .map_err(|_| stretch.fault(Fault::TooLarge(usize::from(MAX_SIDE) - 1, "squares in one leap")))?;
        }
        if let Some((suffix, range)) = &term.suffix {
            atom.numbered = matches!(suffix, Suffix::Number(_));
            atom.distance = match *suffix {
                _ if atom.class == Class::Universal => return Err(Fault::Universal.at(range.clone())),
                Suffix::Star => Distance::OwnHalf,
                Suffix::Number(0) => RIDE,
                Suffix::Number(max @ ..=MAX_RANGE) => up_to(max),
                Suffix::Number(_) => {
                    return Err(Fault::TooLarge(MAX_RANGE.into(), "leaps in a range").at(range.clone()));
                }
            };
        }
        Ok(atom)
    }

    fn named(symbol: char, doubled: bool) -> Result<Atom, Fault> {
        let (short, long) = match symbol {
            'W' | 'R' | 'K' | 'Q' | 'U' => (0, 1),
            'F' | 'B' => (1, 1),
            'D' => (0, 2),
            'N' => (1, 2),
            'A' => (2, 2),
            'H' => (0, 3),
            'C' | 'L' => (1, 3),
            'Z' | 'J' => (2, 3),
            'G' => (3, 3),
            'O' => return Err(Fault::Castling),
            'I' => return Err(Fault::Imitation),
            '@' => return Err(Fault::Drop),
            _ => return Err(Fault::UnknownAtom(symbol)),
        };
        if doubled && "KQRBU".contains(symbol) {
            return Err(Fault::Doubled(symbol));
        }
        let leaper = Atom::leaper(short, long)?;
        let class = match symbol {
            'K' | 'Q' => Class::Compass,
            'U' => Class::Universal,
            _ => leaper.class,
        };
        let distance = if doubled || "RBQ".contains(symbol) { RIDE } else { Distance::ONE };
        Ok(Atom { class, distance, ..leaper })
    }

    fn leaper(short: u16, long: u16) -> Result<Atom, Fault> {
        if !(1..u16::from(MAX_SIDE)).contains(&long) {
            return Err(Fault::BadCoordinates);
        }
        let leap = Vector::new(short as i16, long as i16);
        Ok(Atom { class: class_of(leap), leap, distance: Distance::ONE, numbered: false })
    }

    /// Whether its leap is to a neighbouring square.
    pub fn is_step(&self) -> bool {
        self.leap.forward == 1
    }

    /// Its leaps in every direction.
    pub fn leaps(&self, geometry: &Geometry) -> Vec<Vector> {
        match self.class {
            Class::Orthogonal | Class::Diagonal => {
                ring(self.leap).into_iter().filter(|&leap| class_of(leap) == self.class).collect()
            }
            Class::Oblique | Class::Compass => ring(self.leap).to_vec(),
            Class::Universal => {
                let within = |side: u8| 1 - i16::from(side)..i16::from(side);
                let rank = |forward| within(geometry.files()).map(move |right| Vector::new(right, forward));
                within(geometry.ranks()).flat_map(rank).filter(|&leap| leap != Vector::default()).collect()
            }
        }
    }
}

fn class_of(leap: Vector) -> Class {
    if leap.right == 0 || leap.forward == 0 {
        Class::Orthogonal
    } else if leap.right.abs() == leap.forward.abs() {
        Class::Diagonal
    } else {
        Class::Oblique
    }
}

/// The eight leaps that this one can turn into, clockwise from straight ahead. Orthogonal and
/// diagonal leaps of one length share a ring.
pub(super) fn ring(leap: Vector) -> [Vector; 8] {
    let (wide, high) = (leap.right.abs(), leap.forward.abs());
    let (short, long) = (wide.min(high), wide.max(high));
    let mut ring = [Vector::default(); 8];
    (ring[0], ring[1]) = match class_of(leap) {
        Class::Oblique => (Vector::new(short, long), Vector::new(long, short)),
        _ => (Vector::new(0, long), Vector::new(long, long)),
    };
    for place in 2..8 {
        ring[place] = Vector::new(ring[place - 2].forward, -ring[place - 2].right);
    }
    ring
}

/// The leap that lies some places clockwise of this one on its ring.
pub(super) fn turned(leap: Vector, places: i8) -> Vector {
    let ring = ring(leap);
    let start = ring.iter().position(|&other| other == leap).unwrap_or_default();
    ring[(start + places.rem_euclid(8) as usize) % 8]
}

/// The squares that a lame leap passes: straight steps first, then diagonal ones.
pub(super) fn passed_by(leap: Vector) -> Vec<Vector> {
    let (wide, high) = (leap.right.abs(), leap.forward.abs());
    let steps = wide.max(high);
    let along = |whole: i16, step: i16| whole.signum() * (whole.abs() - (steps - step)).max(0);
    (1..steps).map(|step| Vector::new(along(leap.right, step), along(leap.forward, step))).collect()
}
