//! A player's orders: checking, saving, withdrawing, and being ready.

use chrono::{DateTime, Utc};
use turnpike_engine::{orders::LARGEST_ORDERS, text::Receipt};

use crate::{
    app::{
        App, approvals,
        campaigns::log_change,
        error::{Error, Result},
        identity::Player,
        limits,
        lock::Locked,
    },
    db::{
        self,
        campaigns::Campaign,
        orders::{FiledSet, OnFile, Postmark, Submission},
    },
};

#[derive(Clone, Copy)]
pub enum Channel {
    Web,
    Api,
    Mail(Postmark),
}

/// Which orders a change is meant for.
#[derive(Clone, Copy)]
pub struct Filing {
    pub turn: i32,
    /// The revision that the sender last saw, if it wants no other to be overwritten.
    pub revision: Option<i32>,
    /// When it arrived, if that was earlier than now.
    pub arrived: Option<DateTime<Utc>>,
    /// Whether held orders outlast it.
    pub keeps_held: bool,
}

impl Filing {
    pub fn now(turn: i32, revision: Option<i32>) -> Self {
        Self { turn, revision, arrived: None, keeps_held: false }
    }

    /// A page saves as its player works, perhaps before it has shown the held orders. It has
    /// buttons to settle them.
    pub fn from_page(turn: i32, revision: i32) -> Self {
        Self { keeps_held: true, ..Self::now(turn, Some(revision)) }
    }
}

impl Channel {
    /// With `taken` and `keeps_held` off.
    pub(super) fn submission<'a>(
        self,
        turn: i64,
        seat: i64,
        text: &'a str,
        receipt: &'a str,
    ) -> Submission<'a> {
        let (channel, postmark) = match self {
            Self::Web => ("web", None),
            Self::Api => ("api", None),
            Self::Mail(postmark) => ("mail", Some(postmark)),
        };
        Submission { turn, seat, channel, text, receipt, taken: false, keeps_held: false, postmark }
    }
}

/// A text with the receipt that the checker gave it, so that saving it needn't check it again.
pub struct CheckedText {
    pub(in crate::app) text: String,
    pub(in crate::app) receipt: Receipt,
}

impl CheckedText {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn receipt(&self) -> &Receipt {
        &self.receipt
    }

    /// The lines of an earlier set that this one neither repeats nor replaces. It is only advice,
    /// so a receipt that can't be read fails no save.
    pub(super) fn drops(&self, former: Option<FiledSet>) -> Vec<String> {
        let dropped = |FiledSet { text, receipt }| {
            let receipt: Receipt = serde_json::from_str(&receipt).ok()?;
            Some(receipt.dropped(&text, (&self.text, &self.receipt)))
        };
        former.and_then(dropped).unwrap_or_default()
    }
}

pub struct Submitted {
    pub receipt: Receipt,
    /// Unchanged unless the receipt was taken.
    pub on_file: OnFile,
    /// The lines that were on file, and that the new set neither repeats nor replaces.
    pub dropped: Vec<String>,
}

impl App {
    /// Says what the orders would do, and stores nothing.
    pub async fn check_orders(&self, player: &Player, turn: i32, text: &str) -> Result<Receipt> {
        expect_size(text)?;
        let campaign = {
            // On one connection, since giving one back costs a trip to the database too.
            let mut db = self.pool.acquire().await?;
            limits::ORDERS_A_SEAT.charge(&mut *db, player.id, 1).await?;
            db::campaigns::find(&mut *db, &player.campaign).await?.ok_or_else(Error::no_campaign)?
        };
        campaign.expect_turn(turn)?;
        let text = text.to_owned();
        self.as_seen_by(player, &campaign, move |seen| Ok(Receipt::for_orders(&seen.view, &text)))
            .await
    }

    pub async fn checked(&self, player: &Player, turn: i32, text: &str) -> Result<CheckedText> {
        Ok(CheckedText {
            receipt: self.check_orders(player, turn, text).await?,
            text: text.to_owned(),
        })
    }

    /// Replaces the set on file, unless no line is valid. The submission is kept either way.
    pub async fn submit_orders(
        &self,
        player: &Player,
        filing: Filing,
        text: &str,
        channel: Channel,
    ) -> Result<Submitted> {
        // Checked before the lock is taken, so that one player's long orders keep nobody else
        // waiting.
        let checked = self.checked(player, filing.turn, text).await?;
        let (on_file, dropped) = self.submit_checked(player, filing, &checked, channel).await?;
        Ok(Submitted { receipt: checked.receipt, on_file, dropped })
    }

    pub(in crate::app) async fn submit_checked(
        &self,
        player: &Player,
        filing: Filing,
        checked @ CheckedText { text, receipt }: &CheckedText,
        channel: Channel,
    ) -> Result<(OnFile, Vec<String>)> {
        if text.contains('\0') {
            return Err(Error::invalid(
                "the orders hold a NUL character; send them as plain UTF-8 text",
            ));
        }
        let stored_receipt = serde_json::to_string(receipt)?;
        let (mut transaction, campaign) = self.open_file(player, filing).await?;

        let (turn, seat, taken) = (campaign.turn_id, player.id, receipt.is_taken());
        // A page shows the whole set, so nothing leaves it unseen.
        let former = match channel {
            Channel::Api | Channel::Mail(_) if taken => {
                db::orders::filed(&mut *transaction, turn, seat).await?
            }
            _ => None,
        };
        let submission = channel.submission(turn, seat, text, &stored_receipt);
        record(&mut transaction, Submission { taken, keeps_held: filing.keeps_held, ..submission })
            .await?;
        if taken {
            approvals::file(&mut transaction, &campaign, seat, &receipt.requests).await?;
        }
        Ok((close_file(transaction, &campaign, player).await?, checked.drops(former)))
    }

    pub async fn withdraw_orders(&self, player: &Player, filing: Filing) -> Result<OnFile> {
        // Routes proposed in earlier turns are still asked for.
        let carried_over = self.check_orders(player, filing.turn, "").await?.requests;
        let (mut transaction, campaign) = self.open_file(player, filing).await?;
        db::orders::withdraw(&mut *transaction, campaign.turn_id, player.id, filing.keeps_held)
            .await?;
        approvals::file(&mut transaction, &campaign, player.id, &carried_over).await?;
        close_file(transaction, &campaign, player).await
    }

    /// A player can be ready without orders, which says that the standing ones will do.
    pub async fn set_ready(&self, player: &Player, filing: Filing, ready: bool) -> Result<OnFile> {
        self.count_against(&limits::ORDERS_A_SEAT, player.id).await?;
        let (mut transaction, campaign) = self.open_file(player, filing).await?;
        db::orders::set_ready(&mut *transaction, campaign.turn_id, player.id, ready).await?;
        close_file(transaction, &campaign, player).await
    }

    /// For the open turn or any past one.
    pub async fn orders(&self, player: &Player, turn: i32) -> Result<OnFile> {
        Ok(db::orders::of_seat(&self.pool, self.position(player, turn).await?.turn, player.id)
            .await?)
    }

    /// Takes the lock that a turn runs under, so orders are either in that turn or refused, never
    /// lost between.
    pub(in crate::app) async fn open_file(
        &self,
        player: &Player,
        filing: Filing,
    ) -> Result<(Locked, Campaign)> {
        let (mut transaction, campaign, player) = self.lock_as(player).await?;
        campaign.expect_orders(filing)?;
        if !player.is_playing() {
            return Err(Error::Conflict(format!(
                "{} is out of the campaign, and gives no more orders.",
                player.name
            )));
        }
        if let Some(seen) = filing.revision
            && db::orders::of_seat(&mut *transaction, campaign.turn_id, player.id).await?.revision
                != seen
        {
            return Err(Error::Stale);
        }
        if player.is_the_computer_s() {
            db::seats::occupy(&mut *transaction, player.id, None).await?;
            log_change(
                &mut transaction,
                &campaign,
                &player,
                "has been taken over from the computer",
            )
            .await?;
        }
        Ok((transaction, campaign))
    }
}

pub(in crate::app) fn expect_size(text: &str) -> Result<()> {
    match text.len() > LARGEST_ORDERS {
        true => {
            Err(Error::TooLarge(format!("Orders are limited to {} KiB.", LARGEST_ORDERS >> 10)))
        }
        false => Ok(()),
    }
}

/// Stores a submission, unless its seat has used up its allowance of the disk.
pub(super) async fn record(transaction: &mut Locked, submission: Submission<'_>) -> Result<i64> {
    let bytes = submission.text.len() + submission.receipt.len();
    limits::STORED_BYTES_A_SEAT.charge(&mut **transaction, submission.seat, bytes).await?;
    Ok(db::orders::record(&mut **transaction, submission).await?)
}

pub(in crate::app) async fn close_file(
    mut transaction: Locked,
    campaign: &Campaign,
    player: &Player,
) -> Result<OnFile> {
    if campaign.options.early_minutes.is_some() {
        db::closings::count_the_ready(&mut *transaction, campaign.turn_id).await?;
    }
    let on_file = db::orders::of_seat(&mut *transaction, campaign.turn_id, player.id).await?;
    transaction.commit().await?;
    Ok(on_file)
}
