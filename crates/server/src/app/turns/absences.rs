//! Players who miss a turn: saying so with its report, and looking after their seats.

use sqlx::PgConnection;
use turnpike_engine::words::list;

use crate::{
    app::{
        App,
        campaigns::log_change,
        error::Result,
        notices::{Audience, News, notify},
    },
    db::{self, campaigns::Campaign, orders::Absence, seats::Seat},
};

impl App {
    /// As sentences: a player's own, or everybody's for the GM.
    pub async fn absences(&self, seat: &Seat, turn: i32) -> Result<Vec<String>> {
        seat.expect_sight()?;
        let mut absences = db::orders::absences(&self.pool, &seat.campaign, turn).await?;
        absences.retain(|absence| seat.faction.is_none() || absence.seat == seat.id);
        let who = |is_meant: fn(&Absence) -> bool| {
            let names = Vec::from_iter(
                absences.iter().filter(|absence| is_meant(absence)).map(|one| &one.name),
            );
            (!names.is_empty()).then(|| {
                if seat.faction.is_some() { "You".to_owned() } else { list(&names, "and") }
            })
        };
        let missed = who(|absence| absence.missed).map(|who| {
            format!("{who} missed turn {turn}: no orders were on file, so standing orders applied.")
        });
        let held = who(|absence| absence.was_held).map(|who| {
            format!(
                "{who} had orders held that were never confirmed, so those were not carried out."
            )
        });
        Ok(missed.into_iter().chain(held).collect())
    }
}

/// From the turn that has just opened, the computer plays for those who have missed too many.
pub(super) async fn cover_dropouts(db: &mut PgConnection, campaign: &Campaign) -> Result<()> {
    let Some(turns) = campaign.options.cover_after.filter(|_| !campaign.is_over()) else {
        return Ok(());
    };
    for seat in db::seats::cover(&mut *db, &campaign.id, turns.get().into()).await? {
        let text = format!(
            "No orders have come for {}, so the computer looks after it for now. The seat is still \
             yours: to take it back, give orders or say that you are ready.",
            seat.name
        );
        notify(
            db,
            News::lasting("the computer looks after your seat", text),
            Audience::Seat(&seat),
        )
        .await?;
        log_change(db, campaign, &seat, "is looked after by the computer").await?;
        // It would tell a blind GM which seats are played by people.
        let gms = if campaign.options.anonymous {
            Audience::SightedGms(campaign)
        } else {
            Audience::Gms(campaign)
        };
        let text = format!(
            "The computer looks after {} until its player comes back. You can offer the seat to \
             somebody else:",
            seat.name
        );
        notify(db, News::lasting("a player has dropped out", text), gms).await?;
    }
    Ok(())
}
