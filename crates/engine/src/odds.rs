//! The odds of one battle, from what the asker can see of it.

use serde::Serialize;

use crate::{
    FactionId, Key, PlaceId, View,
    army::{Army, Squad},
    battle::{self, Side},
    dice::Seed,
    view::Sighting,
    words::{fold, unknown},
};

pub(crate) const TRIALS: u32 = 1_000;
const MOST_SQUADS: usize = 500;

#[derive(Debug, Serialize)]
pub struct Odds {
    pub at: Key,
    pub attacker: Key,
    pub defender: Key,
    /// Whether it is the storming of a fort.
    pub storm: bool,
    /// How many of the trials the attacker won.
    pub wins: u32,
    pub trials: u32,
    /// Averages, before any retreat.
    pub attacker_losses: u64,
    pub defender_losses: u64,
    /// False if an enemy's squads had to be guessed from its rounded numbers.
    pub exact: bool,
    pub summary: String,
}

impl Odds {
    /// Some armies of one faction attack an army, or a place's militia. The defender has all that its faction has
    /// on the same side of the walls there. V2: an army that is out of sight gets the answer of one that doesn't exist.
    pub fn of(view: &View, attackers: &[impl AsRef<str>], target: &str) -> Result<Self, String> {
        let setting = view.setting();
        let known: Vec<_> = view
            .armies
            .iter()
            .map(|army| (army.clone(), true))
            .chain(view.sightings().map(|seen| (seen.guess(), seen.exact)))
            .collect();
        let find = |typed: &str| known.iter().find(|(army, _)| fold(&army.id) == fold(typed));
        let no_such = |typed: &str| unknown("army in sight called", typed, known.iter().map(|(army, _)| &*army.id));

        let mut attacking = attackers
            .iter()
            .map(|id| find(id.as_ref()).ok_or_else(|| no_such(id.as_ref())))
            .collect::<Result<Vec<_>, _>>()?;
        attacking.sort_by_key(|(army, _)| &army.id);
        attacking.dedup_by_key(|(army, _)| &army.id);
        let attacker = attacking.first().ok_or("name an army to attack with")?.0.faction;
        let (at, defender, storm) = match find(target) {
            Some((army, _)) => (army.at, army.faction, army.inside),
            None => owned_place(view, target).ok_or_else(|| no_such(target))?,
        };
        if attacking.iter().any(|(army, _)| army.faction != attacker) || attacker == defender {
            return Err("the attackers must be of one faction, and the defender of another".to_owned());
        }
        // N2: a hidden army sits a battle out, unless it is the one attacked.
        let spot = find(target).filter(|_| !storm).map(|(army, _)| army.spot);
        let fights =
            |army: &Army| (!army.hidden || fold(&army.id) == fold(target)) && spot.is_none_or(|spot| spot == army.spot);
        let defends = |army: &Army| (army.at, army.faction, army.inside) == (at, defender, storm) && fights(army);
        let defending: Vec<_> = known.iter().filter(|(army, _)| defends(army)).collect();
        if attacking.iter().chain(&defending).map(|(army, _)| army.squads.len()).sum::<usize>() > MOST_SQUADS {
            return Err(format!("odds are given for battles of up to {MOST_SQUADS} squads"));
        }

        let scene = view.scene(at);
        let militia =
            scene.filter(|_| !storm && view.board.places[at].owner == Some(defender)).map_or(0, |scene| scene.defence);
        let draw_up = |faction, armies: &[&(Army, bool)]| {
            let mut side = Side::new(faction, setting, setting.terrain(at).sea);
            armies.iter().enumerate().for_each(|(index, (army, _))| side.enlist(index, army));
            side
        };
        let (mut wins, mut losses) = (0, [0_u128; 2]);
        let mut dice = Seed { text: "odds", turn: 0 }.dice("odds", &[]);
        for _ in 0..TRIALS {
            let mut sides = [draw_up(attacker, &attacking), draw_up(defender, &defending)];
            sides[1].enlist_militia(u16::try_from(militia).unwrap_or(u16::MAX));
            match storm {
                true => sides[1].walls = setting.rules.battle.walls_after(scene.map_or(0, |scene| scene.siege)),
                false => sides[1].cover = setting.terrain(at).cover,
            }
            let [first, second] = &mut sides;
            wins += u32::from(
                second.fighters.is_empty()
                    || battle::fight(first, second, &setting.rules.battle, &mut dice).attacker_won,
            );
            for (total, side) in losses.iter_mut().zip(&sides) {
                *total += side.fighters.iter().map(|fighter| u128::from(fighter.lost)).sum::<u128>();
            }
        }

        let [attacker_losses, defender_losses] =
            losses.map(|total| ((total + u128::from(TRIALS / 2)) / u128::from(TRIALS)) as u64);
        let exact = attacking.iter().chain(&defending).all(|(_, exact)| *exact)
            && (militia == 0 || view.counts_exactly(defender));
        let [ours, theirs] = [attacker, defender].map(|faction| &setting.factions[faction].name);
        let summary = format!(
            "{ours} {} {theirs} at {} and wins {}% of the time. On average {ours} loses {attacker_losses} and {theirs} {defender_losses}, before any retreat.{}",
            if storm { "storms the fort of" } else { "attacks" },
            view.board.label(at),
            (wins * 100 + TRIALS / 2) / TRIALS,
            if exact { "" } else { " Enemy numbers are rounded, and shared evenly among their unit types." },
        );
        let [attacker, defender] = [attacker, defender].map(|faction| setting.faction_key(faction));
        Ok(Self {
            at: setting.place_key(at),
            attacker,
            defender,
            storm,
            wins,
            trials: TRIALS,
            attacker_losses,
            defender_losses,
            exact,
            summary,
        })
    }
}

fn owned_place(view: &View, typed: &str) -> Option<(PlaceId, FactionId, bool)> {
    let [place] = view.setting().map.lookup(typed)[..] else { return None };
    view.scene(place)?;
    Some((place, view.board.places[place].owner?, false))
}

impl Sighting<'_> {
    /// The army as well as it can be made out.
    pub(crate) fn guess(&self) -> Army {
        let (soldiers, kinds) = (self.numbers.saturating_sub(self.commander.is_some().into()), self.units.len() as u64);
        let share = |(index, &unit): (u64, _)| Squad {
            unit,
            count: ((soldiers + index) / kinds).max(1),
            morale_bonus: 0,
            skirmish: false,
        };
        let squads = self.squads.map(Into::into).unwrap_or_else(|| (0..).zip(&self.units).map(share).collect());
        let Self { faction, at, spot, commander, inside, hidden, .. } = *self;
        Army { id: self.id.clone(), faction, at, spot, commander, squads, cargo: 0, inside, hidden, standing: None }
    }
}
