//! C, V1: a faction's affairs and what it remembers of the map, and the events of section C in words.

use serde::{Deserialize, Serialize};

use super::{Told, wording};
use crate::{
    FactionId, Key, PlaceId, View,
    campaign::{Conclusion, Standing},
    event::Overture,
    words::list,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RealmReport {
    pub id: Key,
    pub standing: Standing,
    pub treasury: u64,
    /// What it would earn in a turn as things stand.
    pub income: u64,
    pub score: u64,
    pub allies: Vec<Key>,
    /// The alliances that it has offered, and been offered.
    pub offers: Vec<Key>,
    pub offered_by: Vec<Key>,
    /// Its forts and villages that can raise troops.
    pub recruits_at: Vec<Key>,
    pub season: Option<String>,
    pub result: Option<Conclusion>,
}

/// Under `explored` fog, a place that the reader knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExploredReport {
    pub id: Key,
    pub terrain: Key,
    pub owner: Option<Key>,
    pub fort: Option<Key>,
    pub neighbours: Vec<Key>,
    /// The turn in which it was last seen; `None` while it is in sight.
    pub seen: Option<u32>,
}

pub(super) fn realm(faction: FactionId, view: &View) -> Told<RealmReport> {
    let (board, setting) = (view.board, view.setting());
    let places = view.estates.iter().copied();
    let income = places
        .clone()
        .map(|place| board.income(faction, place, view.scene(place).map_or(0, |scene| scene.unrest)))
        .sum();
    let sites: Vec<_> = places.clone().filter(|&place| board.recruits_at(faction, place)).collect();
    let season = setting.season_of(board.turn).map(|(index, left)| (&setting.seasons[index].name, left));
    let names = |factions: &[FactionId]| {
        list(&factions.iter().map(|&one| &setting.factions[one].name).collect::<Vec<_>>(), "and")
    };
    let told = |factions: &[FactionId], sentence: &dyn Fn(String) -> String| {
        (!factions.is_empty()).then(|| sentence(names(factions)))
    };
    let score = board.score_in(faction, places);

    let details = [
        season.map(|(name, left)| format!("It is {name} until turn {} has run.", board.turn + left)),
        (!sites.is_empty()).then(|| {
            format!("You can recruit at {}.", list(&sites.iter().map(|&at| board.label(at)).collect::<Vec<_>>(), "and"))
        }),
        told(&board.allies[faction], &|names| format!("You are allied with {names}.")),
        told(&view.offers, &|names| format!("Your offer of an alliance stands with {names}.")),
        told(&view.offered_by, &|names| {
            format!("An alliance is on offer from {names}; `alliance accept FACTION` takes it.")
        }),
    ];
    let keys = |factions: &[FactionId]| factions.iter().map(|&one| setting.faction_key(one)).collect();
    let facts = RealmReport {
        id: setting.faction_key(faction),
        standing: board.standings[faction],
        treasury: view.treasury,
        income,
        score,
        allies: keys(&board.allies[faction]),
        offers: keys(&view.offers),
        offered_by: keys(&view.offered_by),
        recruits_at: sites.into_iter().map(|place| setting.place_key(place)).collect(),
        season: season.map(|(name, _)| name.clone()),
        result: board.conclusion.clone(),
    };
    let summary = format!("Treasury {}, income {income} a turn, score {score}.", view.treasury);
    Told { details: details.into_iter().flatten().collect(), ..Told::new(facts, summary) }
}

pub(super) fn explored(place: PlaceId, view: &View) -> Told<ExploredReport> {
    let (setting, holding, seen) = (view.setting(), view.board.places[place], view.last_seen(place));
    let mut facts = vec![setting.terrain_key(place).to_string()];
    facts.extend(holding.owner.map(|owner| format!("owned by {}", setting.factions[owner].name)));
    facts.extend(holding.fort.map(|_| "fort".to_owned()));
    facts.extend(seen.map(|turn| format!("last seen in turn {turn}")));
    let [owner, fort] = [holding.owner, holding.fort].map(|holder| holder.map(|faction| setting.faction_key(faction)));
    let neighbours = setting.map.borders(place).iter().map(|border| setting.place_key(border.to)).collect();
    let report = ExploredReport {
        id: setting.place_key(place),
        terrain: setting.terrain_key(place).clone(),
        owner,
        fort,
        neighbours,
        seen,
    };
    Told::new(report, format!("{}: {}.", view.board.label(place), facts.join(", ")))
}

pub(super) fn alliance(faction: &Key, with: &Key, overture: Overture, view: &View) -> String {
    let [first, second] = [faction, with].map(|key| wording::faction(key, view.setting()));
    match overture {
        Overture::Offered => format!("{first} offered {second} an alliance."),
        Overture::Withdrawn => format!("{first} withdrew its offer of an alliance with {second}."),
        Overture::Formed => format!("{first} and {second} are now allies."),
        Overture::Left => {
            format!("{first} left its alliance with {second}. Where their armies share a place, they will fight.")
        }
    }
}
