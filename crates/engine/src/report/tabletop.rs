//! B5: what two players need to fight a battle on a tabletop.

use super::wording::{faction, on_spot, place};
use crate::{
    board::Setting,
    event::{Battle, SquadAccount, Stage},
    words::list,
};

/// A heading, and a line for each army with its true numbers. It says nothing of the result.
pub fn order_of_battle(battle: &Battle, setting: &Setting) -> Vec<String> {
    let [attacker, defender] = [&battle.attacker, &battle.defender].map(|key| faction(key, setting));
    let deed = match battle.stage {
        Stage::Field => "attacks",
        Stage::Storm => "storms the fort of",
    };
    let terrain = setting.map.places.find(&battle.at).map(|at| format!(" The terrain is {}.", setting.terrain_key(at)));
    let heading = format!(
        "At {}, {attacker} {deed} {defender}.{}",
        on_spot(place(&battle.at, setting), battle.spot),
        terrain.unwrap_or_default()
    );
    let member = |squad: &SquadAccount| match squad.commander {
        true => format!("commander ({})", squad.unit),
        false => format!("{} {}", squad.count, squad.unit),
    };
    let armies = battle.squads.chunk_by(|a, b| (&a.faction, &a.army) == (&b.faction, &b.army)).map(|army| {
        let (side, id) = (faction(&army[0].faction, setting), army[0].army.as_deref().unwrap_or("local defence"));
        format!("{side}, {id}: {}.", list(&Vec::from_iter(army.iter().map(member)), "and"))
    });
    [heading].into_iter().chain(armies).collect()
}
