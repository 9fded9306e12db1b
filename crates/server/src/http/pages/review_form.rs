//! The one form of a review: a result and losses for each battle, and a note for each faction.
//!
//! Each part has a hidden field with what it showed. Only what differs from that is saved, so one
//! GM's page never undoes what another GM, or another tab, has ruled since.

use std::collections::BTreeMap;

use turnpike_engine::{model::LOCAL_DEFENCE, rules::Ending};

use crate::{
    app::{Amendments, BattleUnderReview, COMMANDER, Error, Result, Ruling},
    db::review::Losses,
};

const DRAW: &str = "draw";

/// One battle's part of the form.
#[derive(Default)]
pub struct Entry {
    /// Empty for the dice, `draw`, or `win`, the winner's id and any place for the loser to go.
    pub result: String,
    /// By army, and then by unit type.
    losses: BTreeMap<String, BTreeMap<String, u64>>,
}

/// One kind of troops of one army.
pub struct Row {
    pub side: usize,
    pub of: String,
    pub unit: String,
    pub count: u64,
    pub lost: u64,
}

pub struct ReviewForm(pub Vec<(String, String)>);

/// Squads of one type in one army share a row, since a ruling can't tell them apart.
pub fn rows(BattleUnderReview { battle, .. }: &BattleUnderReview) -> Vec<Row> {
    let mut rows = Vec::<Row>::new();
    for squad in &battle.squads {
        let of = squad.army.as_deref().unwrap_or(LOCAL_DEFENCE).to_owned();
        let unit = if squad.commander { COMMANDER } else { &squad.unit }.to_owned();
        match rows.iter_mut().rev().take_while(|row| row.of == of).find(|row| row.unit == unit) {
            Some(row) => (row.count, row.lost) = (row.count + squad.count, row.lost + squad.lost),
            None => {
                let side = battle.side_of(&squad.faction).unwrap_or_default();
                rows.push(Row { side, of, unit, count: squad.count, lost: squad.lost });
            }
        }
    }
    rows
}

pub fn victory(winner: &str, retreat_to: Option<&str>) -> String {
    format!("win {winner} {}", retreat_to.unwrap_or_default()).trim_end().to_owned()
}

impl Entry {
    pub fn of(
        under_review @ BattleUnderReview { battle, ruled, retreat_to, .. }: &BattleUnderReview,
    ) -> Self {
        let mut entry = Self::default();
        if *ruled {
            let is_drawn = battle.ending == Ending::Drawn;
            entry.result = if is_drawn {
                DRAW.to_owned()
            } else {
                victory(&battle.winner, retreat_to.as_deref())
            };
            rows(under_review).into_iter().for_each(|row| entry.lose(&row.of, &row.unit, row.lost));
        }
        entry
    }

    /// For the hidden field.
    pub fn summary(&self) -> String {
        serde_json::json!([self.result, self.losses]).to_string()
    }

    fn lose(&mut self, of: &str, unit: &str, count: u64) {
        if count > 0 {
            self.losses.entry(of.to_owned()).or_default().insert(unit.to_owned(), count);
        }
    }

    /// `None` leaves the battle to the dice. `was_ruled` says that any losses are only those of the
    /// former ruling.
    fn ruling(self, was_ruled: bool) -> Result<Option<Ruling>> {
        let (winner, retreat_to) = match self.result.strip_prefix("win ") {
            Some(rest) => rest
                .split_once(' ')
                .map_or((Some(rest), None), |(winner, to)| (Some(winner), Some(to))),
            None if self.result == DRAW => (None, None),
            None if self.losses.is_empty() || was_ruled => return Ok(None),
            None => return Err(Error::invalid("choose a result, for these losses to count")),
        };
        Ok(Some(Ruling {
            draw: winner.is_none(),
            winner: winner.map(str::to_owned),
            retreat_to: retreat_to.map(str::to_owned),
            losses: self
                .losses
                .into_iter()
                .map(|(of, units)| (of, Losses::ByUnit(units)))
                .collect(),
        }))
    }
}

impl ReviewForm {
    pub fn field(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn amendments(&self) -> Result<Amendments> {
        let (mut entries, mut amendments) = (BTreeMap::<_, Entry>::new(), Amendments::default());
        let shown: BTreeMap<_, _> = self
            .0
            .iter()
            .filter_map(|(name, value)| Some((name.strip_prefix("was.")?, value.as_str())))
            .collect();
        for (name, value) in &self.0 {
            match Vec::from_iter(name.splitn(4, '.'))[..] {
                ["result", battle] => entries.entry(battle).or_default().result = value.clone(),
                ["lost", battle, of, unit] if !value.trim().is_empty() => {
                    let not_a_number =
                        |_| Error::invalid("losses are whole numbers").in_field(name);
                    entries.entry(battle).or_default().lose(
                        of,
                        unit,
                        value.trim().parse().map_err(not_a_number)?,
                    );
                }
                ["note", faction]
                    if shown
                        .get(name.as_str())
                        .is_none_or(|was| !was.lines().eq(value.lines())) =>
                {
                    amendments.notes.push((faction.to_owned(), value.clone()));
                }
                _ => {}
            }
        }
        for (battle, entry) in entries {
            let field = format!("result.{battle}");
            let was = shown.get(field.as_str()).copied();
            if was != Some(&entry.summary()) {
                let was_ruled = was.is_some_and(|was| was != Entry::default().summary());
                let ruling = entry.ruling(was_ruled).map_err(|error| error.in_field(field))?;
                amendments.rulings.push((battle.to_owned(), ruling));
            }
        }
        Ok(amendments)
    }
}
