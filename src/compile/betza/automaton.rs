//! Joining automata, and making them small.

use std::collections::HashMap;
use std::hash::Hash;

use indexmap::IndexSet;

use crate::board::Vector;
use crate::ir::{Distance, Landing, Leg, LegId, Pattern};

/// The landings that qualify others, so that legs which differ in them stay apart.
const QUALIFIERS: Landing = Landing::ROYAL_ONLY.union(Landing::SPARE_ROYAL).union(Landing::UNLOAD);

/// A pattern with the routes of all of these.
pub(crate) fn union(patterns: &[Pattern]) -> Pattern {
    if let [only] = patterns {
        return only.clone();
    }
    let texts: Vec<&str> =
        patterns.iter().map(|pattern| pattern.text.as_str()).filter(|text| !text.is_empty()).collect();
    let mut whole = Pattern { text: texts.join(" "), ..Pattern::default() };
    for pattern in patterns {
        let base = whole.legs.len() as u32;
        let moved = |ids: &[LegId]| ids.iter().map(|id| LegId(base + id.0)).collect::<Vec<_>>();
        whole.first.extend(moved(&pattern.first));
        whole.legs.extend(pattern.legs.iter().map(|leg| Leg { next: moved(&leg.next), ..leg.clone() }));
    }
    merge_single_legs(&mut whole);
    simplified(whole)
}

/// The pattern one or more times in a row, its directions starting afresh each time.
pub(crate) fn repeated(pattern: &Pattern) -> Pattern {
    let mut legs = pattern.legs.clone();
    // Every last leg gets a twin that starts over. Only a last leg can take en passant.
    let mut twins = HashMap::new();
    for (id, leg) in (0..).map(LegId).zip(&pattern.legs).filter(|(_, leg)| leg.next.is_empty()) {
        let landing = leg.landing - Landing::EN_PASSANT;
        if !(landing - QUALIFIERS).is_empty() {
            twins.insert(id, LegId(legs.len() as u32));
            legs.push(Leg { landing, next: pattern.first.clone(), ..leg.clone() });
        }
    }
    let with_twins = |ids: &[LegId]| ids.iter().chain(ids.iter().filter_map(|id| twins.get(id))).copied().collect();
    for leg in &mut legs {
        leg.next = with_twins(&leg.next);
    }
    Pattern { text: format!("{} repeated", pattern.text), legs, first: with_twins(&pattern.first) }
}

/// Folds routes of one leg into each other where they overlap: `mWcW` is `W`, and `KR` is `FR`.
fn merge_single_legs(pattern: &mut Pattern) {
    let mut kept: Vec<Leg> = Vec::new();
    let mut by_leap: HashMap<Vector, Vec<usize>> = HashMap::new();
    for leg in pattern.first.iter().map(|&id| pattern.leg(id)) {
        let rivals = by_leap.entry(leg.leap).or_default();
        match rivals.iter().find_map(|&index| Some((index, merged(&kept[index], leg)?))) {
            Some((index, both)) => kept[index] = both,
            None => {
                rivals.push(kept.len());
                kept.push(leg.clone());
            }
        }
    }
    pattern.first = (pattern.legs.len() as u32..).take(kept.len()).map(LegId).collect();
    pattern.legs.extend(kept);
}

/// One leg that does the work of two with the same leap, if there is one.
fn merged(one: &Leg, other: &Leg) -> Option<Leg> {
    let manner = |leg: &Leg| (leg.clear.clone(), leg.hurdle, leg.wrap, leg.landing & QUALIFIERS);
    if !one.next.is_empty() || !other.next.is_empty() || manner(one) != manner(other) {
        return None;
    }
    if one.distance == other.distance {
        return Some(Leg { landing: one.landing | other.landing, ..one.clone() });
    }
    let covers = |wide: &Leg, narrow: &Leg| match (wide.distance, narrow.distance) {
        (Distance::Leaps { min: 1, max }, Distance::Leaps { max: less, .. }) => {
            less <= max && wide.landing.contains(narrow.landing)
        }
        _ => false,
    };
    [(one, other), (other, one)].into_iter().find(|(wide, narrow)| covers(wide, narrow)).map(|(wide, _)| wide.clone())
}

/// The same routes, with legs that behave alike made one and those out of reach dropped.
pub(super) fn simplified(pattern: Pattern) -> Pattern {
    let classes = classes(&pattern.legs);
    let mut example = HashMap::new();
    let mut order = IndexSet::new();
    let mut renumber = |ids: &[LegId], order: &mut IndexSet<LegId>| {
        let place =
            |&id: &LegId| LegId(order.insert_full(*example.entry(classes[id.0 as usize]).or_insert(id)).0 as u32);
        ids.iter().map(place).collect::<IndexSet<_>>().into_iter().collect()
    };
    let first = renumber(&pattern.first, &mut order);
    let mut legs = Vec::new();
    while let Some(&id) = order.get_index(legs.len()) {
        let leg = pattern.leg(id);
        legs.push(Leg { next: renumber(&leg.next, &mut order), ..leg.clone() });
    }
    Pattern { text: pattern.text, legs, first }
}

/// Numbers the legs so that two share a number only if all that can follow them is the same.
fn classes(legs: &[Leg]) -> Vec<usize> {
    let (mut classes, mut count) =
        numbered(legs.iter().map(|leg| (leg.leap, leg.distance, &leg.clear, leg.hurdle, leg.wrap, leg.landing)));
    while count < legs.len() {
        let (finer, finer_count) = numbered(legs.iter().zip(&classes).map(|(leg, class)| {
            let mut next: Vec<usize> = leg.next.iter().map(|id| classes[id.0 as usize]).collect();
            next.sort_unstable();
            next.dedup();
            (class, next)
        }));
        if finer_count == count {
            break;
        }
        (classes, count) = (finer, finer_count);
    }
    classes
}

/// A number for each key, shared by equal keys, and how many numbers that took.
fn numbered<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> (Vec<usize>, usize) {
    let mut distinct = IndexSet::new();
    let numbers = keys.map(|key| distinct.insert_full(key).0).collect();
    (numbers, distinct.len())
}
