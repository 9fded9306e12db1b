//! The odds of a battle in words.

use super::{
    phrases::{faction_name, labelled},
    report::Told,
};
use crate::{
    rules::{MOST_SQUADS_FOR_ODDS, NoOdds, Odds},
    view::View,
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
    let Odds { at, storm, wins, trials, attacker_losses, defender_losses, exact, .. } = &facts;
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
        (wins * 100 + trials / 2) / trials,
    );
    Ok(Told::new(facts, summary))
}
