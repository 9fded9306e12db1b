//! V1, V2: which events a faction learns of, and how exactly.

use crate::{
    model::{FactionId, Fog, Key},
    rules::Ending,
    turn::{Audience, Battle, Event},
    view::{View, rounded},
};

/// A faction, with what it knew when the turn began and when it ended.
pub(super) struct Witness<'a> {
    pub reader: FactionId,
    pub before: &'a dyn Fn() -> &'a View<'a>,
    pub after: &'a View<'a>,
}

impl Witness<'_> {
    /// The event as the faction learns of it, if it does.
    pub fn learns(&self, event: &Event) -> Option<Event> {
        let is_known = match event.gist().audience {
            Audience::Gm => false,
            Audience::Only(faction) => self.is(faction),
            Audience::Both(a, b) => self.is(a) || self.is(b),
            Audience::InSight { at, and } => {
                and.is_some_and(|faction| self.is(faction)) || self.saw(at)
            }
            Audience::Everybody => true,
            Audience::Witnesses => return self.witnesses(event),
        };
        is_known.then(|| event.clone())
    }

    fn witnesses(&self, event: &Event) -> Option<Event> {
        let (before, no_fog) = ((self.before)(), self.after.fog == Fog::None);
        let is_known = match event {
            Event::Battle(_) if no_fog => true,
            Event::Battle(battle) => {
                let own = battle.side_of(self.after.setting().factions.key(self.reader));
                let fought = own.map(|own| Event::Battle(Box::new(battle_as_fought(battle, own))));
                return fought.or_else(|| self.saw(&battle.at).then(|| battle_as_seen(battle)));
            }
            // The pursuer sees what it caught no more exactly than in a battle.
            Event::Avoided { by, faction, .. } if self.is(by) && !self.is(faction) => {
                return Some(roughly(event));
            }
            Event::Avoided { faction, .. } => self.is(faction) || no_fog,
            Event::Retreated(part) => self.is(&part.faction) || no_fog,
            Event::Found { faction, by, at, .. } => {
                let is_ally = before
                    .setting()
                    .factions
                    .find(by)
                    .is_some_and(|finder| before.sees_with(finder));
                self.is(faction) || self.is(by) || (is_ally && self.saw(at))
            }
            // Whoever held it when the turn began hears what became of it.
            Event::Village { village, faction, at, .. } => {
                let was_own =
                    before.board.village(village).is_some_and(|one| one.faction == self.reader);
                self.is(faction) || was_own || self.saw(at)
            }
            Event::RouteApproved { route, .. } | Event::RouteEnded { route, .. }
                if self.is(&route.faction) =>
            {
                true
            }
            // Allies hear of the routes that serve them, but not the GM's notes.
            Event::RouteApproved { route, .. } | Event::RouteEnded { route, .. } => {
                let mut served = before.routes.iter().chain(self.after.routes.iter());
                return served.any(|known| known.id == route.route).then(|| without_note(event));
            }
            _ => false,
        };
        is_known.then(|| event.clone())
    }

    fn is(&self, faction: &Key) -> bool {
        self.after.setting().factions.key(self.reader) == faction
    }

    /// A place counts as seen if it was in sight when the turn began or when it ended.
    fn saw(&self, at: &Key) -> bool {
        let place = self.after.setting().map.places.find(at);
        place
            .is_some_and(|place| (self.before)().scene(place).or(self.after.scene(place)).is_some())
    }
}

fn roughly(event: &Event) -> Event {
    let mut event = event.clone();
    if let Event::Avoided { lost, .. } = &mut event {
        lost.iter_mut().for_each(|squad| squad.count = rounded(squad.count));
    }
    event
}

fn without_note(event: &Event) -> Event {
    let mut event = event.clone();
    if let Event::RouteApproved { note, .. } | Event::RouteEnded { note, .. } = &mut event {
        *note = None;
    }
    event
}

/// A bystander learns only the result.
fn battle_as_seen(battle: &Battle) -> Event {
    let [at, attacker, defender, winner] =
        [&battle.at, &battle.attacker, &battle.defender, &battle.winner].map(Key::clone);
    Event::BattleSeen { at, attacker, defender, winner, drawn: battle.ending == Ending::Drawn }
}

/// A side gets the whole account, with the enemy's figures rounded.
pub(crate) fn battle_as_fought(battle: &Battle, own: usize) -> Battle {
    let enemy = [&battle.defender, &battle.attacker][own];
    let mut seen = Battle { rounded: Some(enemy.clone()), ..battle.clone() };
    for squad in seen.squads.iter_mut().filter(|squad| battle.side_of(&squad.faction) != Some(own))
    {
        (squad.count, squad.lost) = (rounded(squad.count), rounded(squad.lost));
    }
    for round in &mut seen.rounds {
        let lost = if own == 0 { &mut round.defender_lost } else { &mut round.attacker_lost };
        *lost = rounded(*lost);
    }
    seen
}
