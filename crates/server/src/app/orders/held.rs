//! Orders that came by mail and may not be what was meant. They apply only once their player
//! confirms them.

use super::filing::{Channel, Filing, Submitted, close_file, record};
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::Player,
    },
    db::{self, orders::OnFile},
};

impl App {
    pub(in crate::app) async fn hold_orders(
        &self,
        player: &Player,
        filing: Filing,
        text: &str,
        channel: Channel,
        reason: &str,
    ) -> Result<OnFile> {
        let receipt = serde_json::to_string(&self.check_orders(player, filing.turn, text).await?)?;
        let (mut transaction, campaign) = self.open_file(player, filing).await?;
        let submission = channel.submission(campaign.turn_id, player.id, text, &receipt);
        let held = record(&mut transaction, submission).await?;
        db::orders::hold(&mut *transaction, campaign.turn_id, player.id, Some((held, reason)))
            .await?;
        close_file(transaction, &campaign, player).await
    }

    /// `held` is the submission that the player was shown, so that a later one is never confirmed
    /// unseen.
    pub async fn confirm_orders(
        &self,
        player: &Player,
        filing: Filing,
        held: i64,
        channel: Channel,
    ) -> Result<Submitted> {
        let on_file = self.orders(player, filing.turn).await?;
        let text = on_file.held_text.filter(|_| on_file.held == Some(held));
        let text = text.ok_or_else(|| {
            Error::Conflict(
                "Those orders are no longer held: they were confirmed, dropped or replaced."
                    .to_owned(),
            )
        })?;
        let checked = self.checked(player, filing.turn, &text).await?;
        let former = db::orders::filed(
            &self.pool,
            self.position(player, filing.turn).await?.turn,
            player.id,
        )
        .await?;
        let on_file = self.save_orders(player, filing, &checked, channel).await?;
        Ok(Submitted { dropped: checked.drops(former), receipt: checked.receipt, on_file })
    }

    pub async fn drop_held_orders(&self, player: &Player, filing: Filing) -> Result<OnFile> {
        let (mut transaction, campaign) = self.open_file(player, filing).await?;
        db::orders::hold(&mut *transaction, campaign.turn_id, player.id, None).await?;
        close_file(transaction, &campaign, player).await
    }
}
