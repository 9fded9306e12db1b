//! A player's orders: checking, saving, withdrawing, and being ready.

use turnpike_engine::orders::{self, LARGEST_ORDERS, Receipt};

use super::{App, Error, Player, Result, limits, lock::Locked, requests};
use crate::{
    db::{
        self,
        campaigns::Campaign,
        orders::{OnFile, Submission},
    },
    schedule::in_words,
};

#[derive(Clone, Copy)]
pub enum Channel {
    Web,
    Api,
}

/// Which orders a change is meant for.
#[derive(Clone, Copy)]
pub struct Filing {
    pub turn: i32,
    /// The revision that the sender last saw, if it wants no other to be overwritten.
    pub revision: Option<i32>,
}

pub struct Submitted {
    pub receipt: Receipt,
    /// Unchanged unless the receipt was taken.
    pub on_file: OnFile,
}

impl Campaign {
    fn expect_orders(&self, turn: i32) -> Result<()> {
        self.expect_turn(turn)?;
        match self.deadline.filter(|_| self.is_due()) {
            Some(deadline) => {
                Err(Error::Conflict(format!("Orders for turn {turn} closed on {}.", in_words(deadline, self.zone()))))
            }
            None => Ok(()),
        }
    }
}

impl App {
    /// Says what the orders would do, and stores nothing.
    pub async fn check_orders(&self, player: &Player, turn: i32, text: &str) -> Result<Receipt> {
        if text.len() > LARGEST_ORDERS {
            return Err(Error::TooLarge(format!("Orders are limited to {} KiB.", LARGEST_ORDERS >> 10)));
        }
        self.count_against(&limits::ORDERS_A_SEAT, player.id).await?;
        let campaign = self.campaign(&player.campaign).await?;
        campaign.expect_turn(turn)?;
        let text = text.to_owned();
        self.with_view(player, &campaign, move |view| Ok(orders::check(&view, &text))).await
    }

    /// Replaces the set on file, unless no line is valid. The submission is kept either way.
    pub async fn submit_orders(
        &self,
        player: &Player,
        filing: Filing,
        text: &str,
        channel: Channel,
    ) -> Result<Submitted> {
        if text.contains('\0') {
            return Err(Error::invalid("the orders hold a NUL character; send them as plain UTF-8 text"));
        }
        // Checked before the lock is taken, so that one player's long orders keep nobody else waiting.
        let receipt = self.check_orders(player, filing.turn, text).await?;
        let stored_receipt = serde_json::to_string(&receipt)?;
        self.charge(&limits::STORED_BYTES_A_SEAT, player.id, text.len() + stored_receipt.len()).await?;
        let (mut transaction, campaign) = self.open_file(player, filing).await?;
        let channel = match channel {
            Channel::Web => "web",
            Channel::Api => "api",
        };
        let (turn, seat, taken) = (campaign.turn_id, player.id, receipt.is_taken());
        let submission = Submission { turn, seat, channel, text, receipt: &stored_receipt, taken };
        let submission = db::orders::record(&mut *transaction, submission).await?;
        if taken {
            db::orders::file(&mut *transaction, turn, seat, Some(submission)).await?;
            requests::file(&mut transaction, &campaign, seat, &receipt.requests).await?;
        }
        Ok(Submitted { receipt, on_file: close_file(transaction, turn, player).await? })
    }

    pub async fn withdraw_orders(&self, player: &Player, filing: Filing) -> Result<OnFile> {
        // Routes proposed in earlier turns are still asked for.
        let standing = self.check_orders(player, filing.turn, "").await?.requests;
        let (mut transaction, campaign) = self.open_file(player, filing).await?;
        db::orders::file(&mut *transaction, campaign.turn_id, player.id, None).await?;
        requests::file(&mut transaction, &campaign, player.id, &standing).await?;
        close_file(transaction, campaign.turn_id, player).await
    }

    /// A player can be ready without orders, which says that the standing ones will do.
    pub async fn set_ready(&self, player: &Player, filing: Filing, ready: bool) -> Result<OnFile> {
        self.count_against(&limits::ORDERS_A_SEAT, player.id).await?;
        let (mut transaction, campaign) = self.open_file(player, filing).await?;
        db::orders::set_ready(&mut *transaction, campaign.turn_id, player.id, ready).await?;
        close_file(transaction, campaign.turn_id, player).await
    }

    /// For the open turn or any past one.
    pub async fn orders(&self, player: &Player, turn: i32) -> Result<OnFile> {
        let id = db::turns::id(&self.pool, &player.campaign, turn).await?;
        let id = id.ok_or_else(|| Error::NotFound(format!("Turn {turn} has not opened.")))?;
        Ok(db::orders::of_seat(&self.pool, id, player.id).await?)
    }

    /// Takes the lock that a turn runs under, so orders are either in that turn or refused, never lost between.
    async fn open_file(&self, player: &Player, filing: Filing) -> Result<(Locked, Campaign)> {
        let (mut transaction, campaign) = self.lock(&player.campaign).await?;
        campaign.expect_orders(filing.turn)?;
        if let Some(seen) = filing.revision
            && db::orders::of_seat(&mut *transaction, campaign.turn_id, player.id).await?.revision != seen
        {
            return Err(Error::Stale);
        }
        Ok((transaction, campaign))
    }
}

async fn close_file(mut transaction: Locked, turn: i64, player: &Player) -> Result<OnFile> {
    let on_file = db::orders::of_seat(&mut *transaction, turn, player.id).await?;
    transaction.commit().await?;
    Ok(on_file)
}
