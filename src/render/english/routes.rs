//! Reads an automaton back into a few routes that can be put into words.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::leaps::Shape;
use crate::board::{Vector, Wrap};
use crate::ir::{Distance, Landing, Leg, LegId, Pattern};

/// Past this many ways through an automaton, words would not help.
const MOST_WAYS: usize = 1024;

/// A leg without its direction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Manner {
    pub shape: Shape,
    pub distance: Distance,
    pub lame: bool,
    pub hurdle: bool,
    pub wrap: Wrap,
    pub landing: Landing,
}

/// Routes that differ only in their directions.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Route {
    pub legs: Vec<Manner>,
    pub starts: BTreeSet<Vector>,
    /// For each later leg, its choice of turns in degrees clockwise.
    pub turns: Vec<BTreeSet<i16>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Winding {
    Zigzag,
    Circle,
}

pub(super) struct Reading {
    pub routes: Vec<Route>,
    /// Rides that turn after each leap and may stop after any, each given by its longest route.
    pub windings: Vec<(Winding, Route)>,
    /// Whether the whole pattern may start over.
    pub repeats: bool,
    /// Whether some other part of it may come round again.
    pub loops: bool,
}

pub(super) fn read(pattern: &Pattern) -> Option<Reading> {
    let starts_over = |leg: &Leg| leg.next == pattern.first;
    let repeats = pattern.legs.iter().any(starts_over);
    let (mut routes, mut loops, mut tried) = (Vec::new(), false, 0);
    let mut pending: Vec<Vec<LegId>> = pattern.first.iter().rev().map(|&id| vec![id]).collect();
    while let Some(way) = pending.pop() {
        tried += usize::from(way.len() > 1);
        if tried > MOST_WAYS {
            return None;
        }
        let leg = pattern.leg(way[way.len() - 1]);
        if leg.next.is_empty() {
            routes.push(route_of(&way.iter().map(|&id| pattern.leg(id)).collect::<Vec<_>>()));
        }
        for next in leg.next.iter().rev().filter(|_| !starts_over(leg)) {
            if way.contains(next) {
                loops = true;
            } else {
                pending.push([&way[..], &[*next]].concat());
            }
        }
    }
    let windings = [Winding::Zigzag, Winding::Circle];
    let windings =
        windings.into_iter().filter_map(|winding| Some((winding, take_winding(&mut routes, winding)?))).collect();
    let mut routes = merged(routes);
    if loops {
        // Going round once more adds nothing that "and so on" would not say.
        let all = routes.clone();
        let extends = |long: &Route, short: &Route| {
            (2..long.legs.len()).contains(&short.legs.len()) && long.legs.starts_with(&short.legs)
        };
        routes.retain(|route| !all.iter().any(|shorter| extends(route, shorter)));
    }
    Some(Reading { routes, windings, repeats, loops })
}

fn route_of(legs: &[&Leg]) -> Route {
    let manner = |leg: &&Leg| Manner {
        shape: Shape::of(leg.leap),
        distance: leg.distance,
        lame: !leg.clear.is_empty(),
        hurdle: leg.hurdle.is_some(),
        wrap: leg.wrap,
        landing: leg.landing,
    };
    let turns = legs.windows(2).map(|pair| BTreeSet::from([turn(pair[0].leap, pair[1].leap)])).collect();
    Route { legs: legs.iter().map(manner).collect(), starts: BTreeSet::from([legs[0].leap]), turns }
}

/// Between oblique leaps of one shape, each eighth of the way round counts as 45°.
fn turn(heading: Vector, leap: Vector) -> i16 {
    let same_shape = Shape::of(heading) == Shape::of(leap);
    let bearing = |leap: Vector| {
        let degrees = f64::from(leap.right).atan2(leap.forward.into()).to_degrees();
        match Shape::of(leap) {
            Shape::Oblique { .. } if same_shape => (degrees / 45.0).floor() * 45.0,
            _ => degrees,
        }
    };
    let degrees = (bearing(leap) - bearing(heading)).round() as i16;
    180 - (180 - degrees).rem_euclid(360)
}

/// Removes the routes of a winding ride, if there is one of three leaps or more.
fn take_winding(routes: &mut Vec<Route>, winding: Winding) -> Option<Route> {
    let winds = |route: &Route| {
        let turns: Vec<i16> = route.turns.iter().flatten().copied().collect();
        let (size, sign) = if winding == Winding::Zigzag { (90, -1) } else { (45, 1) };
        let (last, earlier) = route.legs.split_last().expect("a route has a leg");
        last.distance == Distance::ONE
            && earlier.iter().all(|leg| *leg == Manner { landing: Landing::EMPTY, ..*last })
            && turns.iter().all(|turn| turn.abs() == size)
            && turns.windows(2).all(|pair| pair[1] == sign * pair[0])
    };
    let mut longest = routes.iter().filter(|route| winds(route)).max_by_key(|route| route.legs.len())?.clone();
    let (length, last) = (longest.legs.len(), longest.legs.last().copied());
    let alike = |route: &Route| winds(route) && route.legs.last().copied() == last;
    let of_length = |length: usize| routes.iter().filter(move |route| alike(route) && route.legs.len() == length);
    longest.starts = of_length(length).flat_map(|route| route.starts.iter().copied()).collect();
    let belongs = |route: &Route| route.starts.is_subset(&longest.starts);
    let is_whole =
        |leaps| of_length(leaps).filter(|route| belongs(route)).count() >= longest.starts.len() * leaps.min(2);
    if length < 3 || !(1..=length).all(is_whole) {
        return None;
    }
    routes.retain(|route| !(alike(route) && belongs(route)));
    Some(longest)
}

/// Joins routes that differ in the direction of just one leg, from the last leg to the first.
fn merged(mut routes: Vec<Route>) -> Vec<Route> {
    let most_turns = routes.iter().map(|route| route.turns.len()).max().unwrap_or(0);
    for place in (0..most_turns).rev() {
        routes = merged_in(routes, |route| route.turns.get_mut(place));
    }
    merged_in(routes, |route| Some(&mut route.starts))
}

fn merged_in<T: Ord>(routes: Vec<Route>, part: impl Fn(&mut Route) -> Option<&mut BTreeSet<T>>) -> Vec<Route> {
    let mut groups: IndexMap<Route, BTreeSet<T>> = IndexMap::new();
    for mut route in routes {
        let choices = part(&mut route).map(std::mem::take).unwrap_or_default();
        groups.entry(route).or_default().extend(choices);
    }
    let restore = |(mut route, choices)| {
        if let Some(emptied) = part(&mut route) {
            *emptied = choices;
        }
        route
    };
    groups.into_iter().map(restore).collect()
}
