//! One piece's destinations, sorted by what the moves to them do.

use arrayvec::ArrayVec;

use super::group::Group;
use crate::board::{Bits, Square};

/// A piece's destinations. Where `delicate` has one, the other fields do not matter.
pub(super) struct Haul<'a, B> {
    /// The piece goes there, and takes what stands there.
    pub plain: B,
    /// Likewise, and it leaves a trace.
    pub spending: B,
    pub passing: B,
    /// It also captures these other pieces. Only here can it end where it started.
    pub striking: ArrayVec<(Square, B), 32>,
    /// There is just one move, it is safe, and it is only being counted.
    pub counted: B,
    /// Only the referee can say which moves end there.
    pub delicate: B,
    /// Those in `plain` or `striking`: two ways to them can be compared here.
    pub comparable: B,
    /// Where each group gets to, unless the piece has lines that are not listed here.
    pub reached: ArrayVec<(&'a Group<B>, B), 4>,
    pub has_unlisted_lines: bool,
}

impl<B: Bits> Haul<'_, B> {
    #[inline(always)]
    pub fn empty() -> Self {
        Haul {
            plain: B::EMPTY,
            spending: B::EMPTY,
            passing: B::EMPTY,
            striking: ArrayVec::new(),
            counted: B::EMPTY,
            delicate: B::EMPTY,
            comparable: B::EMPTY,
            reached: ArrayVec::new(),
            has_unlisted_lines: false,
        }
    }

    #[inline(always)]
    pub fn make_delicate(&mut self, destinations: B) {
        self.delicate |= destinations;
    }

    #[inline]
    pub fn striking_landings(&self) -> B {
        B::of(self.striking.iter().map(|&(to, _)| to))
    }

    /// Which of the piece's own lines get to any of `destinations`, if no others can.
    pub fn lines_to(&self, destinations: B) -> Option<impl Iterator<Item = usize>> {
        let groups = self.reached.iter().filter(move |(_, reached)| reached.meets(destinations));
        (!self.has_unlisted_lines).then(|| groups.flat_map(|(group, _)| group.lines.iter().copied()))
    }

    #[inline]
    pub fn add_striking(&mut self, to: Square, victims: B) {
        self.comparable.add(to);
        if !self.striking.contains(&(to, victims)) && self.striking.try_push((to, victims)).is_err() {
            self.delicate.add(to);
        }
    }

    pub fn give_up(&mut self) {
        (self.delicate, self.has_unlisted_lines) = (!B::EMPTY, true);
    }

    #[inline(always)]
    pub fn incomparable(&self) -> B {
        self.spending | self.passing | self.counted
    }

    /// Adds destinations that cannot be compared with others. A second way to one makes it delicate.
    #[inline(always)]
    pub fn claim(&mut self, destinations: B, field: impl FnOnce(&mut Self) -> &mut B) {
        self.delicate |= destinations & self.incomparable();
        *field(self) |= destinations;
    }

    #[inline(always)]
    pub fn add_plain(&mut self, destinations: B) {
        self.plain |= destinations;
        self.comparable |= destinations;
    }
}
