//! Messages between factions, to the GM, and from the GM. They name factions, never people.

use super::notify::{Audience, notify};
use crate::{
    app::{
        App,
        error::{Error, Result},
        limits,
    },
    db::{self, messages::Message, outbox::Letter, seats::Seat},
    token::secret,
};

pub const MESSAGES_PAGE: i64 = 100;
const LONGEST_MESSAGE: usize = 10_000;

impl App {
    /// `to` is a faction. Without one, a player writes to the GM, and the GM to all.
    pub async fn send_message(&self, seat: &Seat, to: Option<&str>, text: &str) -> Result<Message> {
        self.relay(seat, to, text, None)
            .await?
            .ok_or_else(|| anyhow::anyhow!("a message was not stored").into())
    }

    /// `None` if that mail was relayed before.
    pub(in crate::app) async fn relay(
        &self,
        seat: &Seat,
        to: Option<&str>,
        text: &str,
        mail: Option<i64>,
    ) -> Result<Option<Message>> {
        let (text, reader) = self.address_message(seat, to, text).await?;
        let to = reader.and_then(|reader| reader.faction);
        self.count_against(&limits::MESSAGES_A_SEAT, seat.id).await?;
        let (mut transaction, campaign) = self.lock(seat).await?;
        if seat.faction.is_some() && to.is_some() && !campaign.options.messages {
            return Err(Error::Conflict(
                "In this campaign factions can't write to each other, only to the GM.".to_owned(),
            ));
        }
        let seats = db::seats::of_campaign(&mut *transaction, &campaign.id).await?;
        if seat.faction.is_some() && to.is_none() && !seats.iter().any(Seat::is_sighted_gm) {
            return Err(Error::Conflict(
                "The GM is playing blind, and so can't be told anything in confidence.".to_owned(),
            ));
        }
        let ends = [seat.faction.as_deref(), to.as_deref()];
        let despatch = match ends {
            [Some(_), Some(_)] if !campaign.is_over() => {
                let world = self.world(&mut *transaction, campaign.position()).await?;
                // Random, since a count would tell a receiver of the despatches that never came.
                (world.setting().rules.couriers > 0).then(secret).transpose()?
            }
            _ => None,
        };
        let stored = db::messages::insert(
            &mut *transaction,
            &campaign,
            ends,
            &text,
            mail,
            despatch.as_deref(),
        );
        let message = match stored.await? {
            Some(message) if despatch.is_none() => message,
            despatch => {
                transaction.commit().await?;
                return Ok(despatch.map(as_its_writer_knows_it));
            }
        };
        let sender = if seat.faction.is_some() { &seat.name } else { "the GM" }.to_owned();
        let letter = Letter::Message { from: seat.faction.clone(), sender, text };
        let is_reader = |other: &&Seat| {
            other.id != seat.id && (other.faction == to && !other.blind || ends == [None; 2])
        };
        let readers = Vec::from_iter(seats.iter().filter(is_reader).cloned());
        notify(&mut transaction, letter, Audience::Seats(&campaign, &readers)).await?;
        self.commit(transaction).await?;
        Ok(Some(message))
    }

    /// The text as it would be stored, and the seat of the faction that it is for.
    pub(in crate::app) async fn address_message(
        &self,
        seat: &Seat,
        to: Option<&str>,
        text: &str,
    ) -> Result<(String, Option<Seat>)> {
        let text =
            text.trim().replace("\r\n", "\n").replace(|c: char| c.is_control() && c != '\n', " ");
        if !(1..=LONGEST_MESSAGE).contains(&text.chars().count()) {
            return Err(Error::Invalid(format!(
                "A message has from 1 to {LONGEST_MESSAGE} characters."
            )));
        }
        let Some(faction) = to else { return Ok((text, None)) };
        let reader = self.seat_of(seat, Some(faction)).await?;
        if reader.id == seat.id {
            Err(Error::invalid("that is your own faction"))
        } else {
            Ok((text, Some(reader)))
        }
    }

    /// One page of them, newest first. A GM doesn't read what factions write to each other, unless
    /// it goes by courier.
    pub async fn messages(&self, seat: &Seat, before: Option<i64>) -> Result<Vec<Message>> {
        // No faction has an empty id, so a blind GM gets only what was sent to all.
        let reader = seat.faction.as_deref().or(seat.blind.then_some(""));
        let messages =
            db::messages::read(&self.pool, &seat.campaign, reader, before, MESSAGES_PAGE).await?;
        let known = |message: Message| {
            if message.from == seat.faction { as_its_writer_knows_it(message) } else { message }
        };
        Ok(messages.into_iter().map(known).collect())
    }
}

/// D2: neither end is told of a capture, so a writer learns nothing of any despatch.
fn as_its_writer_knows_it(message: Message) -> Message {
    let fate = message.fate.map(|fate| if fate == "recalled" { fate } else { "sent".to_owned() });
    Message { fate, ended: None, captor: None, ..message }
}
