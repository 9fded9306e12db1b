//! C1: what places yield, and what can be recruited where.

use crate::model::{BREATHES_WATER, Board, FactionId, Ground, PlaceId, Setting, Trait, UnitId};

/// What a place and its villages yield to a faction in a turn.
pub(crate) fn income(board: &Board, faction: FactionId, place: PlaceId, unrest: u16) -> u64 {
    let figures = &board.setting.rules.economy;
    let land = (board.places[place].owner == Some(faction))
        .then(|| board.setting.map.places[place].income);
    let villages = board.villages_at(place).filter(|village| village.faction == faction);
    let villages = villages.map(|village| {
        let house = if village.meeting_house { figures.meeting_house } else { 0 };
        village.grown(figures.village.saturating_add(house), &board.setting)
    });
    villages.chain(land.map(u64::from)).sum::<u64>() * u64::from(100 - unrest.min(100)) / 100
}

/// Whether a faction has a fort or a village in a place that no enemy owns.
pub(crate) fn recruits_at(board: &Board, faction: FactionId, place: PlaceId) -> bool {
    board.has_seat(faction, place) && board.ground(faction, place) != Ground::Enemy
}

/// Why a unit type can't be recruited in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unraisable {
    Anywhere,
    /// J1: it is not among the faction's recruits.
    ByThisFaction,
    InTheSea,
    OnLand,
    AwayFromWater,
}

pub(crate) fn can_raise(
    setting: &Setting,
    faction: FactionId,
    unit: UnitId,
    place: PlaceId,
) -> Result<(), Unraisable> {
    let is_foreign =
        setting.factions[faction].recruits.as_ref().is_some_and(|own| !own.contains(&unit));
    let unit = &setting.units[unit];
    let breathes_water = unit.traits.has_any(BREATHES_WATER);
    match setting.terrain(place).sea {
        _ if unit.cost == 0 => Err(Unraisable::Anywhere),
        _ if is_foreign => Err(Unraisable::ByThisFaction),
        true if !breathes_water && !unit.is_vessel() => Err(Unraisable::InTheSea),
        false if unit.traits.has(Trait::Aquatic) => Err(Unraisable::OnLand),
        false if unit.is_vessel() && !setting.is_waterside(place) => Err(Unraisable::AwayFromWater),
        _ => Ok(()),
    }
}
