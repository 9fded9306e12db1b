//! All that a turn is played from.

use std::{collections::BTreeMap, sync::Arc};

use sqlx::PgConnection;
use turnpike_engine::{
    bot::{self, Level},
    model::{EngineVersion, FactionId, World},
    text::{Narrator, Receipt, Report},
    turn::{Orders, Outcome},
    view::View,
};

use super::{
    adjustments::Adjusted,
    rulings::{Ruled, rulings_in_force},
};
use crate::{
    app::{App, error::Result, identity::faction_id},
    db::{self, campaigns::Campaign, seats::Seat},
};

pub(in crate::app) struct Inputs {
    pub world: Arc<World>,
    pub orders: Orders,
    pub ruled: Ruled,
    pub seed: String,
    /// Those made in review, to what the turn leaves.
    pub edits: Vec<db::edits::EditRow>,
    /// For the reports, by faction.
    pub notes: BTreeMap<String, String>,
}

impl Inputs {
    pub fn resolve(&self) -> Result<Outcome> {
        Ok(self.resolve_and_adjust()?.0)
    }

    /// Also says what became of each edit.
    pub fn resolve_and_adjust(&self) -> Result<(Outcome, Vec<Adjusted>)> {
        let mut outcome =
            self.ruled.resolve(EngineVersion::CURRENT, &self.world, &self.orders, &self.seed)?;
        let adjusted =
            self.edits.iter().map(|row| Adjusted::make(row, &mut outcome.world)).collect();
        Ok((outcome, adjusted))
    }

    pub fn report(&self, narrator: &Narrator, reader: Option<FactionId>) -> Report {
        let note = reader
            .and_then(|faction| self.notes.get(&**self.world.setting().factions.key(faction)))
            .cloned();
        Report { note, ..narrator.report(reader) }
    }
}

impl App {
    pub(in crate::app) async fn inputs(
        &self,
        db: &mut PgConnection,
        campaign: &Campaign,
    ) -> Result<Inputs> {
        let world = self.world(&mut *db, campaign.position()).await?;
        let mut orders = Orders::new();
        for on_file in db::orders::on_file(&mut *db, campaign.turn_id, None).await? {
            orders.insert(faction_id(&world, &on_file.faction)?, on_file.text.unwrap_or_default());
        }
        let (mut ruled, mut notes) = (Ruled::so_far(db, campaign, &world).await?, BTreeMap::new());
        if world.setting().rules.couriers > 0 {
            ruled.despatches = db::messages::setting_out(&mut *db, campaign).await?;
        }
        let mut edits = Vec::new();
        if campaign.in_review {
            edits = db::edits::of_turn(&mut *db, campaign.turn_id).await?;
            edits.retain(|row| row.in_review);
            ruled.battles =
                db::review::rulings(&mut *db, campaign.turn_id).await?.into_values().collect();
            notes = db::review::notes(&mut *db, campaign.turn_id).await?;
        }
        Ok(Inputs {
            seed: db::turns::seed(db, campaign.turn_id).await?,
            world,
            orders,
            ruled,
            edits,
            notes,
        })
    }

    /// What the computer would order for each of its seats. It is never told the turn's seed.
    pub(in crate::app) async fn computers_orders(
        &self,
        db: &mut PgConnection,
        campaign: &Campaign,
    ) -> Result<Vec<(Seat, String, Receipt)>> {
        let mut seats = db::seats::of_campaign(&mut *db, &campaign.id).await?;
        seats.retain(|seat| seat.is_the_computer_s() && seat.is_playing());
        if seats.is_empty() {
            return Ok(Vec::new());
        }
        let world = self.world(&mut *db, campaign.position()).await?;
        let (rulings, whim) =
            (rulings_in_force(db, campaign, &world).await?, crate::token::secret()?);
        let level = if campaign.options.easy_computer { Level::Easy } else { Level::Hard };
        let play = move |seat: Seat| {
            let view = View::ruled(&world, seat.reader(&world)?, &rulings);
            let text = bot::orders(&view, level, &whim);
            let receipt = Receipt::for_orders(&view, &text);
            Ok((seat, text, receipt))
        };
        self.heavy(move || seats.into_iter().map(play).collect()).await
    }
}
