//! Moving a campaign between servers, and showing its dice to the players.

use std::fs::File;

use futures_util::TryStreamExt;
use sqlx::PgConnection;
use tokio::sync::mpsc;

use super::{
    packing::{Packer, Packing, Piece},
    unpacking::{Archive, check_dates},
};
use crate::{
    app::{
        App,
        error::{Error, Result},
        gates::Gate,
        identity::Host,
        limits,
        lock::Locked,
        notices::{Audience, News, notify},
        turns::take_stock,
    },
    db::{self, campaigns::Campaign, letter::Letter, seats::Seat},
};

/// Between the database and the file.
const ROWS_IN_HAND: usize = 2;

impl App {
    /// A GM gets all of it at any time. A player gets it once it is over, without addresses or
    /// messages.
    pub async fn export(&self, seat: &Seat, packing: Packing) -> Result<File> {
        self.count_against(&limits::EXPORTS_A_SEAT, seat.id).await?;
        let _share = self.gates.pass(Gate::Downloads(seat.id)).await?;
        let reading = self.begin_after(Gate::Archives).await?;
        let (transaction, campaign, seat) = self.lock_even_if_deleted(seat).await?;
        seat.expect_sight()?;
        if seat.faction.is_some() && !campaign.is_over() {
            return Err(Error::Conflict(
                "The archive holds every seed and order, so players get it when the campaign is \
                 over."
                    .to_owned(),
            ));
        }
        let packer = Packer { campaign: campaign.id.clone(), reader: seat.faction, packing };
        self.archive(reading, transaction, &campaign, packer).await
    }

    pub async fn export_for_host(&self, host: Host, id: &str, packing: Packing) -> Result<File> {
        let id = self.campaign(id).await?.id;
        let reading = self.begin_after(Gate::Archives).await?;
        let (transaction, campaign) = self.lock_for_host(host, &id).await?;
        self.archive(
            reading,
            transaction,
            &campaign,
            Packer { campaign: id, reader: None, packing },
        )
        .await
    }

    /// The campaign is read as it stood under its lock, but play goes on meanwhile.
    async fn archive(
        &self,
        mut reading: Locked,
        mut lock: Locked,
        campaign: &Campaign,
        packer: Packer,
    ) -> Result<File> {
        db::freeze(&mut reading).await?;
        if campaign.is_under_way() {
            let text = "The campaign has been exported. Whoever has the file can read all orders \
                so far, and the dice of this turn.";
            let news = News::logged(db::log::ANNOUNCEMENT, "it has been exported", text);
            notify(&mut lock, news, Audience::Everybody(campaign)).await?;
        }
        self.commit(lock).await?;
        let (pieces, to_pack) = mpsc::channel(ROWS_IN_HAND);
        // A send fails only if the packer has, which gives its own reason.
        let read = async move {
            for table in db::archive::TABLES {
                pieces.send(Piece::Table(table.0)).await.ok();
                let mut rows = db::archive::rows(&mut reading, &campaign.id, table);
                while let Some(row) = rows.try_next().await? {
                    pieces.send(Piece::Row(row)).await.ok();
                }
            }
            Ok(())
        };
        Ok(tokio::try_join!(read, self.heavy(move || Ok(packer.pack(to_pack)?)))?.1)
    }

    /// All of it or none. It arrives paused, and every address is invited afresh, since tokens
    /// don't travel.
    pub async fn import(&self, host: Host, file: File) -> Result<Campaign> {
        let unpack =
            move || Archive::unpack(file).map_err(|error| Error::invalid(format!("{error:#}")));
        let archive = self.heavy_for_organiser(&host.into(), unpack).await?;
        let mut transaction = self.begin_after(Gate::Archives).await?;
        if db::campaigns::find(&mut *transaction, &archive.campaign).await?.is_some() {
            return Err(Error::Conflict(format!(
                "This server has a campaign `{}` already, so nothing was imported.",
                archive.campaign
            )));
        }
        let damaged = |error: Error| {
            if error.is_outage() {
                error
            } else {
                Error::invalid(format!(
                    "the archive is damaged, so nothing was imported: {error:#}"
                ))
            }
        };
        let campaign = self.take_in(&mut transaction, archive).await.map_err(damaged)?;
        self.commit(transaction).await?;
        Ok(campaign)
    }

    async fn take_in(&self, db: &mut PgConnection, archive: Archive) -> Result<Campaign> {
        let (id, (rows, mut to_store)) = (archive.campaign.clone(), mpsc::channel(ROWS_IN_HAND));
        let read = move || {
            for table in db::archive::TABLES {
                for row in archive.rows(table.0) {
                    let (_, row) = row?;
                    check_dates(table.0, &row)?;
                    rows.blocking_send((table, row))
                        .map_err(|_| anyhow::anyhow!("it was given up"))?;
                }
            }
            Ok(())
        };
        let store = async {
            let mut intake = db::archive::Intake::of(&id);
            while let Some((table, row)) = to_store.recv().await {
                intake.store(&mut *db, table, row).await?;
            }
            Ok(())
        };
        tokio::try_join!(store, self.heavy(read))?;

        let mut campaign = db::campaigns::lock(db, &id).await?;
        campaign.options.check().map_err(Error::invalid)?;
        campaign.paused = campaign.is_under_way();
        let world = self.world(&mut *db, campaign.position()).await?;
        let seats = db::seats::of_campaign(&mut *db, &id).await?;
        if !seats.iter().any(|seat| seat.faction.is_none())
            || i64::from(world.turn()) != i64::from(campaign.turn)
        {
            return Err(Error::invalid("it has no GM, or its position is that of another turn"));
        }
        take_stock(db, &mut campaign, &world).await?;
        notify(db, Letter::Invitation, Audience::Everybody(&campaign)).await?;
        Ok(campaign)
    }
}
