//! The GM's edits in words.

use super::{goods::amounts, names::titled, phrases::troops_of};
use crate::{
    model::{Army, Board, FactionId, PlaceId, Village},
    turn::Adjustment,
    words::{alternatives, excerpt, list, unknown},
};

/// One sentence, with nothing in it that those affected may not know. `board` is as it was before.
pub(crate) fn adjustment(adjustment: &Adjustment, board: &Board) -> String {
    let (setting, place) = (&*board.setting, |place: &PlaceId| board.label(*place));
    let name = |faction: &FactionId| &setting.factions[*faction].name;
    let whose = |army: &Army| {
        format!("{} of {}", titled(&army.id, army.name.as_deref()), name(&army.faction))
    };
    let deed = match adjustment {
        Adjustment::MovedArmy { army, to, inside } => {
            let walls = if *inside { ", inside the fort" } else { "" };
            format!("moved {} from {} to {}{walls}", whose(army), place(&army.at), place(to))
        }
        Adjustment::SetTroops { army, commander, squads } => {
            let before = troops_of(
                army.commander_key(setting).as_ref(),
                &army.squad_specs(setting),
                setting,
            )
            .to_string();
            format!(
                "changed {} from {before} to {}",
                whose(army),
                troops_of(commander.as_ref(), squads, setting)
            )
        }
        Adjustment::NamedArmy { army, name: Some(name) } => {
            format!("gave {} the name {name}", whose(army))
        }
        Adjustment::NamedArmy { army, name: None } => {
            format!("took away the name of {}", whose(army))
        }
        Adjustment::AddedArmy { id, owner, at, arrives, commander, squads } => {
            let when = if *arrives > 0 {
                format!(", to arrive for turn {arrives}")
            } else {
                String::new()
            };
            format!(
                "gave {} the army {id} at {}{when}: {}",
                name(owner),
                place(at),
                troops_of(commander.as_ref(), squads, setting)
            )
        }
        Adjustment::RemovedArmy(army) => {
            format!("removed {} from {}", whose(army), place(&army.at))
        }
        Adjustment::GrantedBonus { army, points: 0 } => {
            format!("took back any bonus of {} for this turn", whose(army))
        }
        Adjustment::GrantedBonus { army, points } => {
            format!("granted {} a bonus of {points} for this turn's move", whose(army))
        }
        Adjustment::SetOwner { at, owner, with_fort, with_village } => {
            let (land, village) = (setting.map.label(*at), board.villages_at(*at).next());
            let parts = [
                Some(land.to_owned()),
                with_fort.then(|| "its fort".to_owned()),
                village
                    .filter(|_| *with_village)
                    .map(|village| format!("the village {}", village.name)),
            ];
            let deed = match owner {
                Some(owner) => format!(
                    "gave {} to {}",
                    list(&Vec::from_iter(parts.into_iter().flatten()), "and"),
                    name(owner)
                ),
                None => format!("left {land} without an owner"),
            };
            match village.filter(|village| !with_village && Some(village.faction) != *owner) {
                Some(village) => format!(
                    "{deed}; the village {} stays with {}",
                    village.name,
                    name(&village.faction)
                ),
                None => deed,
            }
        }
        Adjustment::SetWeather { at, heat, snow } => {
            let extent =
                at.as_ref().map_or("everywhere".to_owned(), |at| format!("in {}", place(at)));
            format!(
                "set the weather {extent} to heat {heat}, {} snow",
                if *snow { "with" } else { "without" }
            )
        }
        Adjustment::AddedVillage { name: village, owner, at } => {
            format!("gave {} the village {village} in {}", name(owner), place(at))
        }
        Adjustment::RemovedVillage(Village { name, at, .. }) => {
            format!(
                "removed the village {name} from {}, with any route that ended there",
                setting.map.label(*at)
            )
        }
        Adjustment::SetVillage { village, owner, meeting_house } => {
            let given =
                owner.as_ref().map(|owner| format!("gave {} to {}", village.name, name(owner)));
            let house = meeting_house.map(|has_one| {
                format!(
                    "left {} {} a meeting house",
                    village.name,
                    if has_one { "with" } else { "without" }
                )
            });
            list(&Vec::from_iter(given.into_iter().chain(house)), "and")
        }
        Adjustment::SetTreasury { faction, amount } => {
            format!("set the treasury of {} to {amount}", name(faction))
        }
        Adjustment::SetStore { depot, goods } => {
            format!("left {} in the store at {}", amounts(goods), board.depot_name(depot))
        }
        Adjustment::AddedFaction { name, peace_until: 0 } => {
            format!("brought in a new faction, {name}")
        }
        Adjustment::AddedFaction { name, peace_until } => format!(
            "brought in a new faction, {name}, whose borders are closed both ways until turn \
             {peace_until} has run"
        ),
    };
    format!("The GM {deed}.")
}

/// The one place that a GM means by an id, a name, or a village there.
pub fn place_named(board: &Board, typed: &str) -> Result<PlaceId, String> {
    let places = &board.setting.map.places;
    match &board.places_called(typed)[..] {
        &[place] => Ok(place),
        [] => Err(unknown(
            "place",
            typed,
            places.iter().filter_map(|(_, place)| place.name.as_deref()).chain(places.keys()),
        )),
        several => {
            let ids = Vec::from_iter(several.iter().take(20).map(|&place| places.key(place)));
            Err(format!(
                "several places are called `{}`; use its id: {}",
                excerpt(typed),
                alternatives(&ids)
            ))
        }
    }
}
