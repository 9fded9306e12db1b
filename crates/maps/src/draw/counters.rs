//! A counter for each army that the reader knows of.

use std::collections::BTreeMap;

use kurbo::{Point, Size, Vec2};
use turnpike_engine::{
    model::{Arm, FactionId, Goods, Key, PlaceId, Spot, StandingOrder, UnitId},
    text::{goods_listed, titled},
    view::View,
};

use super::{Canvas, svg};
use crate::colours::{Colours, Palette};

/// A counter with the gap around it.
const SLOT: Size = Size::new(38.0, 26.0);
/// How far a fleet's sail rises above its slot.
const SAIL: f64 = 7.0;
/// More counters than fit in this are drawn smaller.
const LARGEST_BLOCK: Size = Size::new(84.0, 54.0);
/// In a place with more armies than this, those of one faction share a counter.
const MOST_APART: usize = 4;

pub struct Counter {
    pub army: Key,
    /// `own`, `allied` or `sighted`.
    pub relation: &'static str,
    pub colours: Colours,
    pub numbers: String,
    pub caption: String,
    /// What most of it is, unless it is a fleet or a lone commander.
    pub arm: Option<Arm>,
    /// How many armies it stands for. It has the id of the first.
    pub armies: usize,
    pub inside: bool,
    pub hidden: bool,
    pub fleet: bool,
    pub patrolling: bool,
    pub hungry: bool,
    pub title: String,
    pub transform: String,
}

/// What both an army of one's own and a sighting have.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub id: &'a Key,
    name: Option<&'a str>,
    pub faction: FactionId,
    pub at: PlaceId,
    pub spot: Spot,
    numbers: u64,
    pub arm: Option<Arm>,
    pub exact: bool,
    pub inside: bool,
    pub hidden: bool,
    pub fleet: bool,
    pub hungry: bool,
    /// This and the next are known only of one's own.
    cargo: Option<&'a Goods>,
    pub patrolling: bool,
}

/// The reader's own armies first.
pub fn known<'a>(view: &'a View) -> impl Iterator<Item = Known<'a>> {
    let is_vessel = |&unit: &UnitId| view.setting().units[unit].is_vessel();
    let own = view.armies.iter().map(|army| Known {
        arm: chief_arm(view, army.squads.iter().map(|squad| (squad.unit, squad.count))),
        id: &army.id,
        name: army.name.as_deref(),
        faction: army.faction,
        at: army.at,
        spot: army.spot,
        numbers: army.numbers(),
        exact: true,
        inside: army.inside,
        hidden: army.hidden,
        fleet: army.is_fleet(view.setting()),
        cargo: Some(&army.cargo).filter(|cargo| !cargo.is_empty()),
        hungry: army.is_hungry(view.setting()),
        patrolling: army.standing_order == Some(StandingOrder::Patrol),
    });
    own.chain(view.sightings().map(move |seen| Known {
        arm: match seen.squads {
            Some(squads) => chief_arm(view, squads.iter().map(|squad| (squad.unit, squad.count))),
            None => chief_arm(view, seen.units.iter().map(|&unit| (unit, 1))),
        },
        id: &seen.id,
        name: seen.name,
        faction: seen.faction,
        at: seen.at,
        spot: seen.spot,
        numbers: seen.numbers,
        exact: seen.exact,
        inside: seen.inside,
        hidden: seen.hidden,
        fleet: seen.units.iter().chain(&seen.commander).any(is_vessel),
        cargo: None,
        hungry: seen.is_hungry,
        patrolling: false,
    }))
}

/// That of the squad which cost the most.
fn chief_arm(view: &View, squads: impl Iterator<Item = (UnitId, u64)>) -> Option<Arm> {
    let squads = squads.map(|(unit, count)| (&view.setting().units[unit], count));
    Some(squads.max_by_key(|(unit, count)| count * u64::from(unit.cost))?.0.arm())
}

pub fn by_place(canvas: Canvas) -> BTreeMap<PlaceId, Vec<Counter>> {
    let mut armies: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for army in known(canvas.view).filter(|army| canvas.layout.cells.contains_key(&army.at)) {
        armies.entry(army.at).or_default().push(army);
    }
    let counters = |(place, armies)| (place, together(canvas.view, canvas.palette, armies));
    armies.into_iter().map(counters).collect()
}

/// The counters for the armies of one place, or of one spot.
pub fn together(view: &View, palette: &Palette, mut armies: Vec<Known>) -> Vec<Counter> {
    if armies.len() <= MOST_APART {
        return armies.iter().map(|army| counter(view, palette, army)).collect();
    }
    let side = |army: &Known| (Some(army.faction) != view.faction, army.faction, army.inside);
    armies.sort_by_key(side);
    armies.chunk_by(|a, b| side(a) == side(b)).map(|armies| stack(view, palette, armies)).collect()
}

fn stack(view: &View, palette: &Palette, armies: &[Known]) -> Counter {
    let (first, all) = (&armies[0], |test: fn(&Known) -> bool| armies.iter().all(test));
    if armies.len() == 1 {
        return counter(view, palette, first);
    }
    let whole = Known {
        numbers: armies.iter().map(|army| army.numbers).sum(),
        arm: armies.iter().max_by_key(|army| army.numbers).and_then(|army| army.arm),
        hidden: all(|army| army.hidden),
        fleet: all(|army| army.fleet),
        patrolling: all(|army| army.patrolling),
        hungry: !all(|army| !army.hungry),
        ..*first
    };
    let titles = armies.iter().map(|army| counter(view, palette, army).title);
    Counter {
        armies: armies.len(),
        caption: format!("{} armies", armies.len()),
        title: Vec::from_iter(titles).join("\n"),
        ..counter(view, palette, &whole)
    }
}

/// Sets counters out in centred rows below `top`, and gives the size of the block.
pub fn arrange(counters: &mut [Counter], top: Point) -> Size {
    let count = counters.len();
    let columns = if count <= 2 { count.max(1) } else { (count - 1).isqrt() + 1 };
    let sail = if counters.iter().any(|counter| counter.fleet) { SAIL } else { 0.0 };
    let tall = SLOT.height + sail;
    let full =
        Size::new(SLOT.width * count.min(columns) as f64, tall * count.div_ceil(columns) as f64);
    let scale = (LARGEST_BLOCK.width / full.width).min(LARGEST_BLOCK.height / full.height).min(1.0);
    for (row, counters) in counters.chunks_mut(columns).enumerate() {
        let middle = (counters.len() - 1) as f64 / 2.0;
        for (column, counter) in counters.iter_mut().enumerate() {
            let offset = Vec2::new(
                (column as f64 - middle) * SLOT.width,
                (row as f64 + 0.5) * tall + sail / 2.0,
            );
            counter.transform = svg::scaled(top + scale * offset, scale);
        }
    }
    full * scale
}

fn counter(view: &View, palette: &Palette, army: &Known) -> Counter {
    let setting = view.setting();
    let &Known {
        id,
        faction,
        numbers,
        exact,
        inside,
        hidden,
        fleet,
        hungry,
        cargo,
        patrolling,
        ..
    } = army;
    let relation = match view.faction {
        Some(own) if own == faction => "own",
        Some(_) if view.is_friend(faction) => "allied",
        _ => "sighted",
    };
    let when = |condition, text| if condition { text } else { "" };
    let title = format!(
        "{} of {}{}: {}{}{numbers} strong{}{}{}{}{}",
        titled(id, army.name),
        setting.factions[faction].name,
        when(relation == "allied", ", an ally"),
        when(fleet, "a fleet, "),
        when(!exact, "about "),
        cargo.map(|cargo| format!(", with {}", goods_listed(cargo, setting))).unwrap_or_default(),
        when(hungry, ", hungry"),
        when(inside, ", inside the fort"),
        when(hidden, ", hidden"),
        when(patrolling, ", on patrol"),
    );
    Counter {
        army: id.clone(),
        arm: army.arm.filter(|_| !fleet),
        armies: 1,
        relation,
        colours: palette.get(faction),
        numbers: format!("{}{}", when(!exact, "~"), abridged(numbers)),
        caption: svg::shortened(army.name.unwrap_or(id), if fleet { 8 } else { 10 }),
        inside,
        hidden,
        fleet,
        patrolling,
        hungry,
        title,
        transform: String::new(),
    }
}

/// At most four characters. The title has the whole figure.
fn abridged(numbers: u64) -> String {
    let units = [(10_u64.pow(12), 'T'), (10_u64.pow(9), 'G'), (1_000_000, 'M'), (1_000, 'k')];
    match units.into_iter().find(|&(size, _)| numbers >= size.max(10_000)) {
        Some((size, unit)) if numbers < 10 * size => {
            format!("{}.{}{unit}", numbers / size, numbers % size / (size / 10))
        }
        Some((size, unit)) => format!("{}{unit}", numbers / size),
        None => numbers.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::abridged;

    #[test]
    fn large_numbers_fit_a_counter() {
        assert_eq!(
            [9_999, 12_500, 999_999, 2_500_000].map(abridged),
            ["9999", "12k", "999k", "2.5M"]
        );
    }
}
