//! Reports: those that are stored, and the GM's preview of the next.

use turnpike_engine::{
    model::{FactionId, World},
    text::{Narrator, Report},
};

use super::despatches;
use crate::{
    app::{
        App,
        archives::without_note,
        error::{Error, Result},
        identity::{Gm, Player},
        limits,
        seat_view::Vantage,
    },
    db::{
        self,
        campaigns::Campaign,
        seats::Seat,
        turns::{Fortune, StoredReport},
    },
    token::secret,
};

impl App {
    /// As the JSON that was stored, with the words of its despatches. Another player's has neither
    /// those nor the GM's note.
    pub async fn report_json(&self, seat: &Seat, turn: i32, vantage: &Vantage) -> Result<String> {
        let faction =
            self.reported_to(seat, &self.campaign(&seat.campaign).await?, vantage).await?;
        let report =
            db::turns::report(&self.pool, &seat.campaign, turn, faction.as_deref()).await?;
        let report = report
            .ok_or_else(|| Error::NotFound(format!("There is no report of turn {turn} yet.")))?;
        if seat.faction.is_some() && seat.faction != faction {
            return self.heavy_for(seat, move || Ok(without_note(report)?)).await;
        }
        if !report.contains(despatches::MARK) {
            return Ok(report);
        }
        let sealed = self.heavy_for(seat, move || Ok(serde_json::from_str(&report)?)).await?;
        let opened = self.open_despatches(&seat.campaign, sealed).await?;
        self.heavy_for(seat, move || Ok(serde_json::to_string(&opened)?)).await
    }

    pub async fn report(&self, seat: &Seat, turn: i32, vantage: &Vantage) -> Result<Report> {
        let json = self.report_json(seat, turn, vantage).await?;
        self.heavy_for(seat, move || Ok(serde_json::from_str(&json)?)).await
    }

    /// A faction that has joined since that turn has none.
    pub async fn report_if_any(&self, seat: &Seat, turn: i32) -> Result<Option<Report>> {
        match self.report(seat, turn, &Vantage::default()).await {
            Err(Error::NotFound(_)) => Ok(None),
            report => report.map(Some),
        }
    }

    /// The orders that a player's report ended with. The rest of it can be long, and is passed
    /// over.
    pub(in crate::app) async fn reported_template(
        &self,
        player: &Player,
        turn: i32,
    ) -> Result<String> {
        #[derive(serde::Deserialize)]
        struct Ending {
            template: String,
        }
        let json = self.report_json(player, turn, &Vantage::default()).await?;
        self.heavy_for(player, move || Ok(serde_json::from_str::<Ending>(&json)?.template)).await
    }

    /// Turn by turn: one faction's, or everybody's for whoever sees all.
    pub async fn fortunes(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        vantage: &Vantage,
    ) -> Result<Vec<Fortune>> {
        let faction = self.reported_to(seat, campaign, vantage).await?;
        Ok(db::turns::fortunes(&self.pool, &campaign.id, faction.as_deref()).await?)
    }

    /// The faction's id as it is stored, however it was typed. `None` is the GM.
    async fn reported_to(
        &self,
        seat: &Seat,
        campaign: &Campaign,
        vantage: &Vantage,
    ) -> Result<Option<String>> {
        match vantage.faction(seat, campaign)? {
            Some(typed) if seat.faction.as_ref() != Some(&typed) => {
                Ok(self.seat_of(seat, Some(&typed)).await?.faction)
            }
            own_or_none => Ok(own_or_none),
        }
    }

    /// Plays the orders on file with throwaway dice, and stores nothing. In review, it is the
    /// report that will be sent.
    pub async fn preview(&self, gm: &Gm, turn: i32, vantage: &Vantage) -> Result<Report> {
        self.count_against(&limits::TRIALS_A_SEAT, gm.id).await?;
        let campaign = self.campaign(&gm.campaign).await?;
        campaign.expect_turn(turn)?;
        let mut db = self.pool.acquire().await?;
        let mut inputs = self.inputs(&mut db, &campaign).await?;
        if !campaign.in_review {
            inputs.seed = secret()?;
            for (seat, text, _) in self.computers_orders(&mut db, &campaign).await? {
                inputs.orders.extend(seat.reader(&inputs.world)?.map(|faction| (faction, text)));
            }
        }
        drop(db);
        let reader = vantage.reader(gm, &campaign, &inputs.world)?;
        let tell =
            move || Ok(inputs.report(&Narrator::new(&inputs.world, &inputs.resolve()?), reader));
        self.open_despatches(&campaign.id, self.heavy_for(gm, tell).await?).await
    }
}

/// A report for each player and for the GM.
pub(in crate::app) fn for_everybody(
    world: &World,
    make: impl Fn(Option<FactionId>) -> Report,
) -> Result<Vec<StoredReport>> {
    world.setting().players().map(Some).chain([None]).map(|reader| stored(&make(reader))).collect()
}

pub(in crate::app) fn stored(report: &Report) -> Result<StoredReport> {
    let armies = report.position.armies.iter().map(|army| &army.facts);
    let soldiers: u64 = armies
        .map(|army| {
            army.squads.iter().map(|squad| squad.count).sum::<u64>()
                + u64::from(army.commander.is_some())
        })
        .sum();
    Ok(StoredReport {
        faction: report.faction.as_deref().map(str::to_owned),
        json: serde_json::to_string(report)?,
        score: report.position.realm.as_ref().map(|realm| realm.facts.score.cast_signed()),
        soldiers: soldiers.cast_signed(),
    })
}
