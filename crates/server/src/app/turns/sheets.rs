//! B5: the page for fighting one battle on a tabletop. The GM has all of it, and sends each side
//! its part.

use super::{
    battles::{battle_id, fought, no_such_battle},
    inputs::Inputs,
};
use crate::{
    app::{
        App,
        campaigns::seats_where,
        error::Result,
        identity::Gm,
        limits,
        notices::{Audience, News, notify},
    },
    db::{self, campaigns::Campaign, review::SentSheet, seats::Seat},
};

use turnpike_engine::{
    text::{BattleSheet, Narrator},
    turn::Battle,
};

impl App {
    /// A player gets it only once the GM has sent it, since until then a ruling may avert the
    /// battle.
    pub async fn battle_sheet(&self, seat: &Seat, turn: i32, id: &str) -> Result<BattleSheet> {
        seat.expect_sight()?;
        let campaign = self.campaign(&seat.campaign).await?;
        campaign.expect_review(turn)?;
        if seat.faction.is_some()
            && self.sheets_sent(seat, &campaign).await?.iter().all(|sent| sent.battle != id)
        {
            return Err(no_such_battle());
        }
        self.count_against(&limits::TRIALS_A_SEAT, seat.id).await?;
        let inputs = self.inputs(&mut *self.pool.acquire().await?, &campaign).await?;
        let (id, faction) = (id.to_owned(), seat.faction.clone());
        let sheet = move |narrator: &Narrator, battle: &Battle| {
            let part = faction.map(|faction| battle.side_of(&faction).ok_or_else(no_such_battle));
            Ok(narrator.battle_sheet(battle, part.transpose()?))
        };
        self.heavy_for(seat, move || inputs.with_battle(&id, sheet)).await
    }

    /// Those of the turn in review.
    pub async fn sheets_sent(&self, seat: &Seat, campaign: &Campaign) -> Result<Vec<SentSheet>> {
        match &seat.faction {
            Some(faction) if campaign.in_review => {
                Ok(db::review::sheets_sent(&self.pool, campaign.turn_id, faction).await?)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Tells each side who is on the field, and nothing of how the dice would have it end.
    pub async fn send_order_of_battle(&self, gm: &Gm, turn: i32, id: &str) -> Result<()> {
        let (mut transaction, campaign) = self.lock_review(gm, turn).await?;
        let (inputs, battle) = (self.inputs(&mut transaction, &campaign).await?, id.to_owned());
        let parts = |narrator: &Narrator, battle: &Battle| {
            let factions = battle.sides().map(|side| Vec::from_iter(side.map(ToString::to_string)));
            Ok(factions
                .into_iter()
                .zip([0, 1].map(|side| narrator.battle_sheet(battle, Some(side)))))
        };
        for (factions, sheet) in self.heavy(move || inputs.with_battle(&battle, parts)).await? {
            db::review::send_sheet(
                &mut *transaction,
                campaign.turn_id,
                &factions,
                id,
                &sheet.heading,
            )
            .await?;
            let seats = seats_where(&mut transaction, &campaign, |key| {
                factions.iter().any(|one| one == key)
            })
            .await?;
            let text = sheet.lines().join("\n") + "\nYour page has it with a map, to print.";
            let news =
                News::logged(db::log::BATTLE, format!("an order of battle for turn {turn}"), &text);
            notify(&mut transaction, news, Audience::Seats(&campaign, &seats)).await?;
        }
        self.commit(transaction).await
    }
}

impl Inputs {
    fn with_battle<T>(
        &self,
        id: &str,
        look: impl FnOnce(&Narrator, &Battle) -> Result<T>,
    ) -> Result<T> {
        let outcome = self.resolve()?;
        let battle = fought(&outcome).find(|battle| battle_id(battle, self.world.setting()) == id);
        look(&Narrator::new(&self.world, &outcome), battle.ok_or_else(no_such_battle)?)
    }
}
