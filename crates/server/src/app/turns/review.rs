//! Review: a turn whose orders have closed waits for a GM to publish it.
//!
//! Nothing of its outcome is stored meanwhile. The same inputs give the same turn, so it is
//! resolved for each look.

use std::collections::BTreeMap;

use serde::Serialize;
use sqlx::PgConnection;
use utoipa::ToSchema;

use super::{
    adjustments::Adjusted,
    battles::{BattleUnderReview, Ruling, battle_id, fought, no_such_battle},
    inputs::Inputs,
};
use crate::{
    app::{
        App,
        approvals::tidied,
        campaigns::named,
        error::Result,
        identity::Gm,
        limits,
        lock::Locked,
        notices::{Audience, News, notify, turn_is_held},
    },
    db::{self, campaigns::Campaign},
};

#[derive(Serialize, ToSchema)]
pub struct Review {
    /// In the order that they are fought, as the dice and the rulings so far leave them.
    pub battles: Vec<BattleUnderReview>,
    /// For the reports, by faction.
    pub notes: BTreeMap<String, String>,
    /// The changes made to what the turn leaves.
    pub edits: Vec<Adjusted>,
}

/// What a GM changes of a review at one go.
#[derive(Default)]
pub struct Amendments {
    /// By battle. With `None` the dice decide it again.
    pub rulings: Vec<(String, Option<Ruling>)>,
    /// By faction. A blank one takes it away.
    pub notes: Vec<(String, String)>,
}

impl App {
    pub async fn review(&self, gm: &Gm, turn: i32) -> Result<Review> {
        let (mut transaction, campaign) = self.lock_review(gm, turn).await?;
        let inputs = self.inputs(&mut transaction, &campaign).await?;
        let rulings = db::review::rulings(&mut *transaction, campaign.turn_id).await?;
        drop(transaction);
        let look = move || {
            let (outcome, edits) = inputs.resolve_and_adjust()?;
            Ok(Review { battles: inputs.battles(&outcome, &rulings), notes: inputs.notes, edits })
        };
        self.heavy_for(gm, look).await
    }

    /// Stores all of them or none. An error blames the field `result.BATTLE` or `note.FACTION`.
    pub async fn amend_review(
        &self,
        gm: &Gm,
        turn: i32,
        Amendments { rulings, notes }: Amendments,
    ) -> Result<()> {
        let (mut transaction, campaign) = self.lock_review(gm, turn).await?;
        let seats = db::seats::of_campaign(&mut *transaction, &campaign.id).await?;
        for (typed, note) in notes {
            let note =
                in_paragraphs(&note).map_err(|error| error.in_field(format!("note.{typed}")))?;
            let faction = named(seats.clone(), &typed)?.faction.unwrap_or_default();
            db::review::set_note(&mut *transaction, campaign.turn_id, &faction, note.as_deref())
                .await?;
        }
        if !rulings.is_empty() {
            let inputs = self.inputs(&mut transaction, &campaign).await?;
            for (id, ruling) in self.heavy(move || inputs.checked(rulings)).await? {
                match ruling {
                    Some(ruling) => {
                        db::review::rule(&mut *transaction, campaign.turn_id, &id, &ruling).await?
                    }
                    None => db::review::unrule(&mut *transaction, campaign.turn_id, &id).await?,
                }
            }
        }
        transaction.commit().await
    }

    pub async fn publish_reviewed(&self, gm: &Gm, turn: i32) -> Result<Campaign> {
        let (mut transaction, campaign) = self.lock(gm).await?;
        campaign.expect_review(turn)?;
        let next = self.publish(&mut transaction, &campaign, None).await?;
        self.commit(transaction).await?;
        Ok(next)
    }

    pub(in crate::app) async fn lock_review(
        &self,
        gm: &Gm,
        turn: i32,
    ) -> Result<(Locked, Campaign)> {
        self.count_against(&limits::TRIALS_A_SEAT, gm.id).await?;
        let (transaction, campaign) = self.lock(gm).await?;
        campaign.expect_review(turn)?;
        Ok((transaction, campaign))
    }
}

impl Inputs {
    /// Each against its battle as the GM last saw it.
    fn checked(
        &self,
        rulings: Vec<(String, Option<Ruling>)>,
    ) -> Result<Vec<(String, Option<db::review::BattleRuling>)>> {
        let outcome = self.resolve()?;
        let battles = BTreeMap::from_iter(
            fought(&outcome).map(|one| (battle_id(one, self.world.setting()), one)),
        );
        let check = |(id, ruling): (String, Option<Ruling>)| {
            let battle = battles.get(&id).ok_or_else(no_such_battle)?;
            let ruling = ruling.map(|ruling| ruling.on(battle, &self.world)).transpose();
            Ok((id.clone(), ruling.map_err(|error| error.in_field(format!("result.{id}")))?))
        };
        rulings.into_iter().map(check).collect()
    }
}

/// A note for a report keeps its lines, and one empty line between paragraphs.
fn in_paragraphs(note: &str) -> Result<Option<String>> {
    // Its length is that of all its words.
    if tidied(Some(note))?.is_none() {
        return Ok(None);
    }
    let mut lines = note.lines().map(|line| tidied(Some(line))).collect::<Result<Vec<_>>>()?;
    lines.dedup_by(|line, above| line.is_none() && above.is_none());
    Ok(Some(
        Vec::from_iter(lines.into_iter().map(Option::unwrap_or_default))
            .join("\n")
            .trim()
            .to_owned(),
    ))
}

/// Leaves a turn that has just closed to the GMs, and tells them.
pub(in crate::app) async fn begin(db: &mut PgConnection, campaign: &Campaign) -> Result<Campaign> {
    let subject = format!("turn {} waits for your review", campaign.turn);
    let text =
        "Orders have closed. The players get no reports until you publish the turn at your desk:";
    notify(db, News::passing(subject, text), Audience::SightedGms(campaign)).await?;
    let news = turn_is_held(
        campaign,
        "Orders have closed, and the GM reviews the turn before it is published.",
    );
    notify(db, news, Audience::Channel(campaign)).await?;
    let waiting = Campaign { in_review: true, trouble: None, ..campaign.clone() };
    db::campaigns::update(db, &waiting).await?;
    Ok(waiting)
}
