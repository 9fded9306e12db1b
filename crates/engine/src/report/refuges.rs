//! J5: where a GM might send the loser of a battle.

use super::reporter::Reporter;
use crate::{
    model::{Board, Border, FactionId, Ground, Location, Stage, Withdrawal},
    rules::{Field, Mover},
    turn::Battle,
};

/// Somewhere that all of a side's armies could get to from the field.
pub(crate) struct Refuge {
    pub way: Withdrawal,
    /// As the turn opened.
    pub ground: Ground,
    /// Whether an enemy stands there when the turn ends.
    pub has_enemies: bool,
}

/// For the attacker, 0, or the defender, 1. The safest come first, and of those the way that it
/// came.
pub(crate) fn refuges(reporter: &Reporter, battle: &Battle, side: usize) -> Vec<Refuge> {
    let Reporter { before, outcome, .. } = reporter;
    let (board, setting) = (before.board(), before.setting());
    let ids = Vec::from_iter(battle.squads_of(side).filter_map(|squad| squad.army.as_ref()));
    let faction = setting.factions.find([&battle.attacker, &battle.defender][side]);
    let Some((place, faction)) =
        setting.map.places.find(&battle.at).zip(faction).filter(|_| !ids.is_empty())
    else {
        return Vec::new();
    };
    let armies = setting
        .team(faction)
        .iter()
        .flat_map(|&mate| before.armies_of(mate))
        .filter(|army| ids.contains(&&army.id));
    let movers = Vec::from_iter(armies.map(|army| Mover::of(army, setting)));
    let spot = battle.spot.unwrap_or_else(|| setting.tactical_map(place).heart());
    let mut ways = ways_off(board, Location { place, spot }, faction, &movers);
    if battle.stage == Stage::Storm {
        ways.retain(|to| to.place != place);
    }

    let refuge = |to: Location| {
        let mut there = outcome
            .world
            .armies_at(to.place)
            .filter(|army| to.place != place || army.spot == to.spot);
        let has_enemies = there.any(|army| !board.friends(faction, army.faction));
        Refuge { way: Withdrawal::To(to), ground: board.ground(faction, to.place), has_enemies }
    };
    let came_from = reporter.approach(ids[0]).and_then(|key| setting.map.places.find(key));
    let rank = |&to: &Location| {
        let Refuge { ground, has_enemies, .. } = refuge(to);
        (
            has_enemies,
            ground == Ground::Enemy,
            Some(to.place) != came_from,
            to.place == place,
            ground != Ground::Friendly,
        )
    };
    ways.sort_by_cached_key(rank);
    let has_a_fort = battle.stage == Stage::Field && board.has_friendly_fort(faction, place);
    let fort = has_a_fort.then_some(Refuge {
        way: Withdrawal::IntoTheFort,
        ground: Ground::Friendly,
        has_enemies: false,
    });
    fort.into_iter().chain(ways.into_iter().map(refuge)).collect()
}

/// The neighbouring places and, on two scales, the neighbouring spots.
fn ways_off(board: &Board, at: Location, faction: FactionId, movers: &[Mover]) -> Vec<Location> {
    let setting = &board.setting;
    if setting.is_tactical() {
        let (field, mover) =
            (Field::new(board, at.place, []), Mover::of_supplies(faction, setting));
        let range = field.range(at.spot);
        let spots = field.steps(at.spot).map(|spot| Location { spot, ..at });
        return field.entries_beyond(board, &mover, at, &range).chain(spots).collect();
    }
    let is_open = |border: &&Border| {
        movers.iter().all(|mover| mover.may_step(board, at.place, **border).is_ok())
    };
    let open = setting.map.borders(at.place).iter().filter(is_open);
    open.filter(|border| !setting.terrain(border.to).impassable)
        .map(|border| Location { place: border.to, ..at })
        .collect()
}
