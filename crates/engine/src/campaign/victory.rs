//! C5: how a campaign is won.

use serde::{Deserialize, Serialize};

use crate::{
    FactionId, Key, PlaceId,
    board::{Board, Setting},
    report::wording,
    scenario::is_default,
    words::{list, vocabulary},
};

/// Any one of these ends the campaign. With none, it goes on until the GM ends it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Victory {
    /// Places to hold at once: all of them, or `hold_count`.
    #[serde(skip_serializing_if = "is_default")]
    pub hold: Vec<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub hold_count: Option<usize>,
    /// A percentage of the land.
    #[serde(skip_serializing_if = "is_default")]
    pub share: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub last_standing: bool,
    /// The turn after which the best score wins.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Option<u32>,
}

vocabulary! {
    How, "way to end" { Hold = "hold", Share = "share", LastStanding = "last-standing", Score = "score", Gm = "gm" }
}

/// The result of a finished campaign. With no winner, it is a draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Conclusion {
    /// The last turn that was played.
    pub turn: u32,
    pub how: How,
    #[serde(default)]
    pub winners: Vec<Key>,
}

impl Board {
    /// Whether the turn just played has ended the campaign. Factions that meet a condition together share the win.
    pub(crate) fn judge(&self) -> Option<Conclusion> {
        let (victory, contenders) = (&self.setting.victory, Vec::from_iter(self.contenders()));
        let those =
            |test: &dyn Fn(FactionId) -> bool| Vec::from_iter(contenders.iter().copied().filter(|&one| test(one)));
        let some = |how, winners: Vec<_>| (!winners.is_empty()).then_some((how, winners));

        let held = || {
            let needed = victory.hold_count.unwrap_or(victory.hold.len()).max(1);
            let places = victory.hold.iter().filter_map(|key| self.setting.map.places.find(key));
            some(
                How::Hold,
                those(&|faction| places.clone().filter(|&place| self.holds(faction, place)).count() >= needed),
            )
        };
        let shared = || {
            let (share, land) = (usize::from(victory.share?), Vec::from_iter(self.setting.land()));
            let owned = |faction| land.iter().filter(|&&place| self.places[place].owner == Some(faction)).count();
            some(How::Share, those(&|faction| owned(faction) > 0 && owned(faction) * 100 >= share * land.len()))
        };
        let last = || {
            let at_peace = || contenders.iter().all(|&a| contenders.iter().all(|&b| self.friends(a, b)));
            // One player against the independents has had nobody to outlast.
            let had_rivals = self.setting.players().nth(1).is_some() || contenders.is_empty();
            (victory.last_standing && had_rivals && at_peace()).then(|| (How::LastStanding, contenders.clone()))
        };
        let scored = || {
            victory.turn.filter(|&last| self.turn >= last)?;
            let best = contenders.iter().map(|&faction| self.score(faction)).max();
            Some((How::Score, those(&|faction| Some(self.score(faction)) == best)))
        };
        let (how, winners) = held().or_else(shared).or_else(last).or_else(scored)?;
        Some(Conclusion {
            turn: self.turn,
            how,
            winners: winners.into_iter().map(|one| self.setting.faction_key(one)).collect(),
        })
    }

    pub fn score(&self, faction: FactionId) -> u64 {
        self.score_in(faction, self.setting.map.places.ids())
    }

    pub(crate) fn score_in(&self, faction: FactionId, places: impl Iterator<Item = PlaceId>) -> u64 {
        let worth = &self.setting.rules.score;
        let points = |place: PlaceId| {
            let (holding, villages) =
                (self.places[place], self.villages_at(place).filter(|village| village.faction == faction));
            let held = [(holding.owner, worth.place), (holding.fort, worth.fort)]
                .into_iter()
                .filter(|&(holder, _)| holder == Some(faction));
            held.map(|(_, points)| points).chain(villages.map(|_| worth.village)).map(u64::from).sum::<u64>()
        };
        places.map(points).sum()
    }

    /// A place isn't held while an enemy still holds its fort.
    fn holds(&self, faction: FactionId, place: PlaceId) -> bool {
        let holding = self.places[place];
        holding.owner == Some(faction) && holding.fort.is_none_or(|holder| self.friends(holder, faction))
    }
}

impl Setting {
    /// The places that count towards a share of the map.
    pub(crate) fn land(&self) -> impl Iterator<Item = PlaceId> {
        self.map.places.ids().filter(|&place| self.terrain(place).is_land())
    }

    /// Each way to win, as a sentence. Under `explored` fog a place that has not been seen isn't named.
    pub fn victory_conditions(&self) -> Vec<String> {
        let Victory { hold, hold_count, share, last_standing, turn } = &self.victory;
        let mut places: Vec<_> = hold
            .iter()
            .filter_map(|key| self.map.places.find(key))
            .map(|place| self.map.label(place).to_owned())
            .collect();
        if places.len() < hold.len() {
            places.push(format!("{} that you have not found", hold.len() - places.len()));
        }
        let points = &self.rules.score;
        let held = match hold_count.filter(|&count| count < hold.len()) {
            Some(count) => format!("Hold any {count} of these places, forts and all: {}.", list(&places, "and")),
            None => format!("Hold these places, forts and all: {}.", list(&places, "and")),
        };
        let conditions = [
            (!hold.is_empty()).then_some(held),
            share.map(|share| format!("Own {share}% of the land.")),
            last_standing.then(|| "Be the last side standing; allies share the win.".to_owned()),
            turn.map(|turn| {
                format!(
                    "Have the best score after turn {turn}: {} for a place, {} for a fort and {} for a village.",
                    points.place, points.fort, points.village
                )
            }),
        ];
        conditions.into_iter().flatten().collect()
    }
}

impl Conclusion {
    pub fn describe(&self, setting: &Setting) -> String {
        let names: Vec<_> = self.winners.iter().map(|key| wording::faction(key, setting)).collect();
        let how = match self.how {
            How::Hold => "by holding the named places",
            How::Share => "by owning enough of the land",
            How::LastStanding => "as the last side standing",
            How::Score => "with the best score",
            How::Gm => "by the GM's decision",
        };
        match names.len() {
            0 => format!("The campaign ended in a draw after turn {}.", self.turn),
            1 => format!("{} won after turn {}, {how}.", names[0], self.turn),
            _ => format!("{} shared the win after turn {}, {how}.", list(&names, "and"), self.turn),
        }
    }
}
