//! W8, W11: water sides, and chains of them.

use std::collections::{BTreeMap, VecDeque, btree_map::Entry};

use super::{Village, route::chain_cost};
use crate::{
    PlaceId,
    board::Setting,
    map::{Direction, Grid, MapKind, Side},
    words::{excerpt, list},
};

/// Enough to name every side of the longest route.
const MOST_WAYPOINTS: usize = 300;
/// How far a search goes on, past what any route may cost, only to say by how much.
const MOST_SIDES_SEARCHED: usize = 10_000;

/// Why two sides have no chain.
enum Gap {
    Dry,
    /// The search gave up.
    Vast,
}

/// The rivers and coasts of a hex map.
#[derive(Clone, Copy)]
pub struct Waters<'a> {
    pub grid: &'a Grid,
    setting: &'a Setting,
}

impl<'a> Waters<'a> {
    /// `None` on a map without hex sides.
    pub fn of(setting: &'a Setting) -> Option<Self> {
        Some(Self { grid: setting.map.grid.as_ref().filter(|_| setting.map.kind == MapKind::Hexes)?, setting })
    }

    pub fn is_river(&self, side: Side) -> bool {
        self.grid.rivers.contains(&side)
    }

    /// Between land and a lake or ocean.
    pub fn is_coast(&self, side: Side) -> bool {
        let [near, far] = side.banks().map(|(hex, _)| {
            self.grid
                .place(hex)
                .filter(|&place| self.setting.map.places[place].known)
                .map(|place| self.setting.terrain(place).sea)
        });
        near.zip(far).is_some_and(|(near, far)| near != far)
    }

    pub fn is_water(&self, side: Side) -> bool {
        self.is_river(side) || self.is_coast(side)
    }

    pub fn water_sides(&self, place: PlaceId) -> Vec<Direction> {
        Direction::ALL.iter().copied().filter(|&direction| self.is_water(self.grid.side(place, direction))).collect()
    }

    /// Which of a hex's sides this is.
    pub(crate) fn facing(&self, place: PlaceId, side: Side) -> Option<Direction> {
        side.banks().into_iter().find(|&(hex, _)| hex == self.grid.cell(place)).map(|(_, direction)| direction)
    }

    /// W11: the side that a village here stands on: the one named, or else the only one there is.
    pub(crate) fn village_side(&self, place: PlaceId, named: Option<Direction>) -> Result<Option<Side>, String> {
        let hex = || self.setting.map.label(place);
        match (named, &self.water_sides(place)[..]) {
            (None, &[only]) => Ok(Some(self.grid.side(place, only))),
            (None, _) => Ok(None),
            (Some(_), []) => Err(format!("{} has no river or coast, so a village there stands on no side", hex())),
            (Some(side), sides) if sides.contains(&side) => Ok(Some(self.grid.side(place, side))),
            (Some(side), _) => {
                Err(format!("the {} side of {} is dry; use {}", side.word(), hex(), self.choices(place)))
            }
        }
    }

    /// A hex's water sides, as `NE or SE`.
    pub(crate) fn choices(&self, place: PlaceId) -> String {
        list(&self.water_sides(place).iter().map(|side| side.word()).collect::<Vec<_>>(), "or")
    }

    /// Reads a side that must be on a river or a coast.
    pub fn find(&self, typed: &str) -> Result<Side, String> {
        match self.grid.find_side(typed) {
            Ok(side) if self.is_water(side) => Ok(side),
            // V2: on a faction's own map, an unseen hex gets the answer of one that doesn't exist.
            _ if self.grid.is_partial => Err(format!(
                "you know of no river or coast `{}`; write a hex and a side, as `HEX/NE`",
                excerpt(typed.trim())
            )),
            Ok(_) => Err(format!("`{}` is neither river nor coast", typed.trim())),
            Err(reason) => Err(reason),
        }
    }

    /// W8 to W11: the shortest route between two villages by way of some sides, or why there can be none.
    pub(crate) fn route(&self, from: &Village, to: &Village, via: &[Side]) -> Result<Vec<Side>, String> {
        if from.id == to.id {
            return Err("a route joins two different villages".to_owned());
        }
        let ends = [self.landing(from)?, self.landing(to)?];
        let direct = self.shortest(ends[0], ends[1]).map_err(|gap| self.apart(gap, &from.name, &to.name))?;
        if via.is_empty() { self.check_cost(&direct, true).map(|()| direct) } else { self.steer(ends, via) }
    }

    /// The shortest chain between two sides that takes in others, in order.
    pub fn steer(&self, [start, end]: [Side; 2], via: &[Side]) -> Result<Vec<Side>, String> {
        if via.len() > MOST_WAYPOINTS {
            return Err(format!("a route can be steered by at most {MOST_WAYPOINTS} sides"));
        }
        let (mut chain, mut here) = (vec![start], start);
        for (leg, &next) in via.iter().chain([&end]).enumerate() {
            let apart = |gap| self.apart(gap, &self.grid.side_key(here), &self.grid.side_key(next));
            chain.extend(self.shortest(here, next).map_err(apart)?.into_iter().skip(1));
            here = next;
            // Checked as it grows, so that a long list of far-flung sides is refused quickly.
            self.check_cost(&chain, leg == via.len())?;
        }
        Ok(chain)
    }

    /// Checks a chain that a file spells out.
    pub(crate) fn check_chain(&self, from: &Village, to: &Village, chain: &[Side]) -> Result<(), String> {
        let ends = [self.landing(from)?, self.landing(to)?];
        if [chain.first(), chain.last()] != [Some(&ends[0]), Some(&ends[1])] {
            let [first, last] = ends.map(|side| self.grid.side_key(side));
            return Err(format!(
                "the sides must run from {first}, where {} stands, to {last}, where {} does",
                from.name, to.name
            ));
        }
        if let Some(gap) = chain.windows(2).find(|pair| pair[0].touching().all(|side| side != pair[1])) {
            return Err(format!("{} and {} share no corner", self.grid.side_key(gap[0]), self.grid.side_key(gap[1])));
        }
        self.check_cost(chain, true)
    }

    fn check_cost(&self, chain: &[Side], is_whole: bool) -> Result<(), String> {
        let (cost, most) = (chain_cost(chain), i32::from(self.setting.rules.barge_allowance));
        let at_least = if is_whole { "" } else { "at least " };
        if cost <= most {
            return Ok(());
        }
        Err(format!(
            "this route costs {at_least}{cost}, and the most is {most}; put a village on the way, and chain two routes"
        ))
    }

    fn apart(&self, gap: Gap, from: &str, to: &str) -> String {
        let most = self.setting.rules.barge_allowance;
        match gap {
            Gap::Dry => format!("no river or coast joins {from} to {to}"),
            Gap::Vast => format!("no river or coast joins {from} to {to} within the {most} that a route may cost"),
        }
    }

    fn landing(&self, village: &Village) -> Result<Side, String> {
        let Village { name, id, at, .. } = village;
        village.side.ok_or_else(|| match self.water_sides(*at).first() {
            None => format!("{name} is not on a river or a coast, so no route can reach it"),
            Some(side) => format!(
                "{name} has not named its side of the water ({}); its owner does that with `village {id} side {}`",
                self.choices(*at),
                side.word()
            ),
        })
    }

    /// Always searched from the lower side, so that both ways round give the same chain.
    fn shortest(&self, from: Side, to: Side) -> Result<Vec<Side>, Gap> {
        let (root, leaf) = (from.min(to), from.max(to));
        let mut towards_root = BTreeMap::from([(root, None)]);
        let mut queue = VecDeque::from([(root, 0_u32)]);
        while !towards_root.contains_key(&leaf) {
            let (side, cost) = queue.pop_front().ok_or(Gap::Dry)?;
            if cost >= self.setting.rules.barge_allowance.into() && towards_root.len() > MOST_SIDES_SEARCHED {
                return Err(Gap::Vast);
            }
            for next in side.touching().filter(|&next| self.is_water(next)) {
                if let Entry::Vacant(unseen) = towards_root.entry(next) {
                    unseen.insert(Some(side));
                    queue.push_back((next, cost + 1));
                }
            }
        }
        let mut chain: Vec<_> = std::iter::successors(Some(leaf), |side| *towards_root.get(side)?).collect();
        if from == root {
            chain.reverse();
        }
        Ok(chain)
    }
}
