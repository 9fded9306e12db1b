//! A6: hostile armies whose paths run against each other.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{Turn, TurnArmy, event::Event};
use crate::{
    model::{Dice, FactionId, Location, Parties, Path, PlaceId},
    orders::Passage,
    rules::Stop,
};

/// A team's armies that take the same path in the same way.
struct Column {
    /// The team's id, here and in a [`Site`].
    faction: FactionId,
    /// The start and each place entered, and whether the column is afloat there.
    route: Vec<(Location, bool)>,
    unstoppable: bool,
    slots: Vec<usize>,
    largest: u64,
}

/// Where two factions meet. The first is bound from `between[0]` to `between[1]`, and the second
/// the other way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    factions: [FactionId; 2],
    between: [Location; 2],
    /// Set when the middle of their shared stretch is a place rather than a border.
    middle: Option<Location>,
}

/// For each side, the armies that are bound there, with the steps that each takes to reach its end
/// of the site.
type Sides = [BTreeSet<(usize, usize)>; 2];

impl Turn<'_> {
    pub(super) fn meet_head_on(&mut self) {
        let mut meetings: Vec<_> = self
            .sites()
            .into_iter()
            .map(|(site, sides)| (site, sides, self.dice_at(site)))
            .collect();
        // An army on course for several meetings has the nearest first, and chance breaks a tie.
        let mut order: Vec<_> = (meetings.iter_mut().enumerate())
            .map(|(index, (_, sides, dice))| {
                (sides.iter().flatten().map(|&(_, steps)| steps).max(), dice.below(u64::MAX), index)
            })
            .collect();
        order.sort_unstable();
        for (_, _, index) in order {
            let (site, sides, dice) = &mut meetings[index];
            sides.iter_mut().for_each(|party| party.retain(|&(slot, _)| !self.armies[slot].met));
            if sides.iter().all(|party| !party.is_empty()) {
                self.meet(*site, sides, dice);
            }
        }
    }

    fn meet(&mut self, site: Site, sides: &Sides, dice: &mut Dice) {
        let factions = [0, 1].map(|side| {
            let slots = sides[side].iter().map(|&(slot, _)| slot).collect();
            let column =
                self.contingent(site.between[side].place, site.factions[side], slots, None);
            self.setting.faction_key(column.faction)
        });
        let field = self.battlefield(site, sides, dice);
        if let Some(field) = field {
            for (side, party) in sides.iter().enumerate() {
                for &(slot, steps) in party {
                    let stop = Stop::Met { by: factions[1 - side].clone() };
                    self.armies[slot]
                        .stop_after(steps + usize::from(field != site.between[side]), stop);
                    self.armies[slot].met = true;
                }
            }
        }
        let place = |at: Location| self.setting.place_key(at.place);
        self.events.push(Event::Meeting {
            factions,
            between: site.between.map(place),
            at: field.map(place),
        });
    }

    /// Where they fight, or `None` if they pass each other.
    fn battlefield(&self, site: Site, sides: &Sides, dice: &mut Dice) -> Option<Location> {
        let figures = &self.setting.rules.meeting;
        let soldiers = |&(slot, _): &(usize, usize)| u128::from(self.armies[slot].army.numbers());
        let [first, second] =
            sides.each_ref().map(|party| party.iter().map(soldiers).sum::<u128>());
        let cost = |at: Location| u128::from(self.setting.terrain(at.place).cost.get());
        let rough = site
            .middle
            .map_or(site.between, |middle| [middle; 2])
            .map(cost)
            .iter()
            .sum::<u128>()
            .pow(2);
        if dice.per_mille(chance(
            figures.least_pass,
            figures.most_pass,
            rough,
            rough + first + second,
        )) {
            return None;
        }
        let first_carries = dice.per_mille(chance(
            figures.least_carry,
            100 - figures.least_carry,
            first,
            first + second,
        ));
        Some(site.middle.unwrap_or(site.between[usize::from(first_carries)]))
    }

    fn dice_at(&self, site: Site) -> Dice {
        let [a, b] = site.factions.map(|faction| &**self.setting.factions.key(faction));
        let [from, to, middle] = [Some(site.between[0]), Some(site.between[1]), site.middle]
            .map(|at| at.map(|at| self.setting.location_key(at)).unwrap_or_default());
        self.seed.dice("meeting", &[&from, &to, &middle, a, b])
    }

    fn sites(&self) -> BTreeMap<Site, Sides> {
        let columns = self.columns();
        let mut crossings: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, column) in columns.iter().enumerate() {
            for step in 0..column.route.len() - 1 {
                crossings
                    .entry((column.route[step], column.route[step + 1]))
                    .or_default()
                    .push((index, step));
            }
        }
        let mut sites: BTreeMap<Site, Sides> = BTreeMap::new();
        let mut paired = BTreeSet::new();
        for (index, ours) in columns.iter().enumerate() {
            for step in (0..ours.route.len() - 1)
                .filter(|&step| !ours.route[step].1 && !ours.route[step + 1].1)
            {
                for &(other, their_step) in
                    crossings.get(&(ours.route[step + 1], ours.route[step])).into_iter().flatten()
                {
                    let theirs = &columns[other];
                    if ours.faction < theirs.faction
                        && self.can_meet(ours, theirs)
                        && paired.insert((index, other))
                    {
                        let (site, steps) = middle(ours, step, theirs, their_step + 1);
                        let sides = sites.entry(site).or_default();
                        sides[0].extend(ours.slots.iter().map(|&slot| (slot, steps[0])));
                        sides[1].extend(theirs.slots.iter().map(|&slot| (slot, steps[1])));
                    }
                }
            }
        }
        sites
    }

    /// Neighbours ordered at each other always can. On longer paths each must be able to stop the
    /// other (G8).
    fn can_meet(&self, a: &Column, b: &Column) -> bool {
        let neighbours = a.route.len() == 2 && b.route.len() == 2;
        let stops = |one: &Column, other: &Column| {
            !other.unstoppable && self.setting.rules.bars(one.largest, other.largest)
        };
        !self.board.friends(a.faction, b.faction) && (neighbours || (stops(a, b) && stops(b, a)))
    }

    /// Tells the few armies that cross a border which another faction crosses the other way.
    fn opposition(&self) -> impl Fn(&TurnArmy) -> bool {
        // `None` where several factions cross.
        let mut crossers = HashMap::default();
        for (one, march) in self.armies.iter().filter_map(|one| Some((one, one.march()?))) {
            for border in borders(&march.journey.path) {
                let faction = one.army.faction;
                crossers.entry(border).or_insert(Some(faction)).take_if(|first| *first != faction);
            }
        }
        move |one| {
            let is_opposed = |(from, to)| {
                crossers.get(&(to, from)).is_some_and(|&by| by != Some(one.army.faction))
            };
            one.march().is_some_and(|march| borders(&march.journey.path).any(is_opposed))
        }
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let is_opposed = self.opposition();
        for (index, one) in self.armies.iter().enumerate().filter(|(_, one)| is_opposed(one)) {
            let Some(march) =
                one.march().filter(|march| !march.sneaking && march.quarry().is_none())
            else {
                continue;
            };
            let (path, by_barge) =
                (&march.journey.path, matches!(march.passage, Passage::Barge(_)));
            // G8: nothing stops a flotilla on a route, so it meets only a neighbour that is ordered
            // at it.
            if by_barge
                && (path.steps.len() > 1
                    || self.setting.map.border(path.from, path.end()).is_none())
            {
                continue;
            }
            let route: Vec<_> = [(path.start(), false)]
                .into_iter()
                .chain(path.steps.iter().map(|step| (step.location(), step.afloat)))
                .collect();
            columns
                .entry((
                    self.setting.team_id(one.army.faction),
                    route,
                    by_barge || one.army.flies(self.setting),
                ))
                .or_default()
                .push(index);
        }
        let column = |((faction, route, unstoppable), slots): (_, Vec<usize>)| {
            let largest =
                slots.iter().map(|&slot| self.armies[slot].army.numbers()).max().unwrap_or(0);
            Column { faction, route, unstoppable, slots, largest }
        };
        // L1: a party that met an army head-on would stop it.
        let obstructs = |column: &Column| {
            let armies = column.slots.iter().map(|&slot| &self.armies[slot].army);
            let parties = Parties::among(armies.clone(), self.setting);
            armies.clone().any(|army| parties.obstructs(army))
        };
        columns.into_iter().map(column).filter(obstructs).collect()
    }
}

fn borders(path: &Path) -> impl Iterator<Item = (PlaceId, PlaceId)> {
    let entered = path.steps.iter().map(|step| step.to);
    std::iter::once(path.from).chain(entered.clone()).zip(entered)
}

/// In thousandths, the chance that lies `part / whole` of the way from one percentage to another.
fn chance(least: u8, most: u8, part: u128, whole: u128) -> u64 {
    10 * u64::from(least) + (10 * u128::from(most - least) * part / whole) as u64
}

/// The middle of the stretch that begins at `ours.route[start]`, which is also `theirs.route[end]`,
/// and the steps that each column takes to its end of it.
fn middle(ours: &Column, start: usize, theirs: &Column, end: usize) -> (Site, [usize; 2]) {
    let together = ours.route[start..].iter().zip(theirs.route[..=end].iter().rev());
    let borders = together.take_while(|(a, b)| a == b && !a.1).count() - 1;
    let (near, far) = ((borders - 1) / 2, borders / 2 + 1);
    let place = |offset: usize| ours.route[start + offset].0;
    let middle = borders.is_multiple_of(2).then(|| place(borders / 2));
    (
        Site {
            factions: [ours.faction, theirs.faction],
            between: [place(near), place(far)],
            middle,
        },
        [start + near, end - far],
    )
}
