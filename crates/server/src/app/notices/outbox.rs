//! What becomes of a letter after it is queued.

use turnpike_inbox::Phrases;

use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::Gm,
        inbox::Sender,
        limits,
    },
    db::{self, letter::Letter},
};

impl App {
    /// Sends a faction's refused and bounced letters again, once the GM has seen to the cause.
    pub async fn resend(&self, gm: &Gm, faction: &str) -> Result<()> {
        self.count_against(&limits::INVITATIONS_A_CAMPAIGN, &gm.campaign).await?;
        let seat = self.seat_of(gm, Some(faction)).await?;
        let (mut transaction, _) = self.lock(gm).await?;
        if db::outbox::send_again(&mut *transaction, &seat).await? == 0 {
            return Err(Error::Conflict(format!(
                "No letter to {} has failed in the last 30 days.",
                seat.name
            )));
        }
        self.commit(transaction).await
    }

    /// The wording that a mail may quote: that of the letter which it answers, and of the seat's
    /// latest.
    pub(in crate::app) async fn phrases_sent_to(
        &self,
        Sender { seat, sent, .. }: &Sender,
    ) -> Result<Vec<Phrases>> {
        let latest = db::outbox::phrases(&self.pool, seat.id).await?;
        let stored = latest.iter().chain(sent.iter().flat_map(|sent| &sent.phrases));
        // A receipt from before phrases were kept still has its text.
        let receipt = sent.iter().filter_map(|sent| match &sent.letter.0 {
            Letter::Answer { text, .. } if sent.phrases.is_none() => Some(Phrases::of(text)),
            _ => None,
        });
        Ok(stored.map(|bytes| Phrases::from_bytes(bytes)).chain(receipt).collect())
    }
}
