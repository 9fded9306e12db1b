//! The odds of a battle in words.

use super::{
    phrases::{faction_name, labelled},
    report::Told,
};
use crate::{
    model::{Army, PlaceId},
    rules::{MOST_SQUADS_FOR_ODDS, NoOdds, Odds},
    view::View,
    words::fold,
};

/// See [`Odds::of`].
pub fn odds(
    view: &View,
    attackers: &[impl AsRef<str>],
    target: &str,
) -> Result<Told<Odds>, String> {
    let facts = Odds::of(view, attackers, target).map_err(|fault| match fault {
        NoOdds::Unknown(unknown) => unknown.to_string(),
        NoOdds::NoAttacker => "name an army to attack with".to_owned(),
        NoOdds::MixedSides => {
            "the attackers must be of one faction or team, and the defender of another".to_owned()
        }
        NoOdds::TooManySquads => {
            format!("odds are given for battles of up to {MOST_SQUADS_FOR_ODDS} squads")
        }
    })?;
    let Odds { at, storm, attacker_losses, defender_losses, exact, .. } = &facts;
    let [ours, theirs] =
        [&facts.attacker, &facts.defender].map(|key| faction_name(key, view.setting()));
    let (deed, place) =
        (if *storm { "storms the fort of" } else { "attacks" }, labelled(at, view.board));
    let doubt = if *exact {
        ""
    } else {
        " Enemy numbers are rounded, and shared evenly among their unit types."
    };
    let summary = format!(
        "{ours} {deed} {theirs} at {place} and wins {}% of the time. On average {ours} loses \
         {attacker_losses} and {theirs} {defender_losses}, before any retreat.{doubt}",
        facts.percent(),
    );
    Ok(Told::new(facts, summary))
}

/// A menu is asked for at every click, so it has the odds only of small battles, for this many
/// attackers.
const MOST_SQUADS_AT_A_GLANCE: usize = 12;
const MOST_ATTACKERS: usize = 2;

/// How one army would do against a place's defenders, or else each of the strongest that are within
/// two borders.
pub(super) fn chances_at(view: &View, place: PlaceId, army: Option<&str>) -> Vec<String> {
    let (setting, Some(scene)) = (view.setting(), view.scene(place)) else { return Vec::new() };
    let enemies =
        Vec::from_iter(scene.sightings.iter().filter(|seen| !view.is_friend(seen.faction)));
    let is_held = scene.defence > 0
        && view.board.places[place].owner.is_some_and(|owner| !view.is_friend(owner));
    let foremost = enemies.iter().max_by_key(|seen| (!seen.inside, seen.numbers));
    let militia = is_held.then(|| setting.map.places.key(place));
    let target = match foremost {
        Some(seen) if !seen.inside || militia.is_none() => Some(&seen.id),
        _ => militia,
    };
    let is_small =
        enemies.iter().map(|seen| seen.units.len()).sum::<usize>() <= MOST_SQUADS_AT_A_GLANCE;
    let Some(target) = target.filter(|_| is_small) else { return Vec::new() };

    let around = |place| setting.map.neighbours(place).chain([place]);
    let near = Vec::from_iter(around(place).flat_map(around));
    let is_meant =
        |own: &&Army| army.map_or_else(|| near.contains(&own.at), |id| fold(id) == fold(&own.id));
    let mut attackers = Vec::from_iter(view.armies.iter().filter(is_meant));
    attackers.retain(|own| own.squads.len() <= MOST_SQUADS_AT_A_GLANCE);
    attackers.sort_by_key(|own| std::cmp::Reverse(own.fighting_worth(setting)));
    let chance = |own: &Army| {
        let odds = Odds::of(view, &[&*own.id], target).ok()?;
        let (who, deed) = (
            own.name.as_deref().unwrap_or(&own.id),
            if odds.storm { "a storm of the fort" } else { "a battle there" },
        );
        Some(format!("{who} would win {deed} {}% of the time.", odds.percent()))
    };
    attackers.into_iter().take(MOST_ATTACKERS).filter_map(chance).collect()
}
