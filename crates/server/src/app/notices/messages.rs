//! Messages between factions, to the GM, and from the GM. They name factions, never people.

use std::collections::{BTreeMap, BTreeSet};

use turnpike_engine::words::list;

use super::notify::{Audience, notify};
use crate::{
    app::{
        App,
        error::{Error, Result},
        limits,
    },
    db::{
        self,
        letter::Letter,
        messages::{Message, NewMessage, Thread},
        seats::Seat,
    },
    token::secret,
};

pub const MESSAGES_PAGE: i64 = 100;
pub const MOST_READERS: usize = 50;
const LONGEST_MESSAGE: usize = 10_000;

impl App {
    /// `to` are factions. Without any, a player writes to the GM, and the GM to all.
    pub async fn send_message(&self, seat: &Seat, to: &[String], text: &str) -> Result<Message> {
        let sent = self.relay(seat, to, text, None).await?;
        sent.ok_or_else(|| anyhow::anyhow!("a message was not stored").into())
    }

    /// `None` if that mail was relayed before.
    pub(in crate::app) async fn relay(
        &self,
        seat: &Seat,
        to: &[String],
        text: &str,
        mail: Option<i64>,
    ) -> Result<Option<Message>> {
        let (text, _) = self.address_message(seat, None, text).await?;
        let readers = self.readers(seat, to).await?;
        limits::MESSAGES_A_SEAT.charge(&self.pool, seat.id, readers.len().max(1)).await?;
        let (mut transaction, campaign) = self.lock(seat).await?;
        let seats = db::seats::of_campaign(&mut *transaction, &campaign.id).await?;
        let is_between_factions = seat.faction.is_some() && !readers.is_empty();
        if is_between_factions && !campaign.options.messages {
            return Err(Error::Conflict(
                "In this campaign factions can't write to each other, only to the GM.".to_owned(),
            ));
        }
        if seat.faction.is_some() && readers.is_empty() && !seats.iter().any(Seat::is_sighted_gm) {
            return Err(Error::Conflict(
                "The GM is playing blind, and so can't be told anything in confidence.".to_owned(),
            ));
        }
        let by_courier = is_between_factions
            && !campaign.is_over()
            && self.world(&mut *transaction, campaign.position()).await?.setting().rules.couriers
                > 0;
        // What the GM writes to several factions reaches each by itself.
        let is_shared = is_between_factions && readers.len() > 1;
        let circle = is_shared.then(|| {
            let all = BTreeSet::from_iter(readers.keys().chain(&seat.faction).map(String::as_str));
            Vec::from_iter(all).join(" ")
        });
        let letter = letter(seat, Some(&readers).filter(|_| is_shared), &text);

        let mut first = None;
        for to in readers.keys().map(|to| Some(&**to)).chain(readers.is_empty().then_some(None)) {
            let new = NewMessage {
                ends: [seat.faction.as_deref(), to],
                text: &text,
                circle: circle.as_deref(),
                is_first: first.is_none() || !is_shared,
                mail: mail.filter(|_| first.is_none()),
                // Random, since a count would tell a receiver of the despatches that never came.
                despatch: by_courier.then(secret).transpose()?,
            };
            let Some(message) = db::messages::insert(&mut *transaction, &campaign, &new).await?
            else {
                return Ok(None);
            };
            let is_reader = |other: &&Seat| {
                other.id != seat.id
                    && (other.faction.as_deref() == to && !other.blind || new.ends == [None; 2])
            };
            if !by_courier {
                let told = Vec::from_iter(seats.iter().filter(is_reader).cloned());
                let ids = Vec::from_iter(told.iter().map(|reader| reader.id));
                db::messages::mark_unread(&mut *transaction, message.id, &ids).await?;
                notify(&mut transaction, letter.clone(), Audience::Seats(&campaign, &told)).await?;
            }
            first.get_or_insert(message);
        }
        self.commit(transaction).await?;
        Ok(first.map(as_its_writer_knows_it))
    }

    /// The name of each faction, by its id as it is stored.
    async fn readers(&self, seat: &Seat, to: &[String]) -> Result<BTreeMap<String, String>> {
        if to.len() > MOST_READERS {
            return Err(Error::Invalid(format!(
                "A message is for at most {MOST_READERS} factions."
            )));
        }
        let mut readers = BTreeMap::new();
        for faction in to {
            let reader = self.reader(seat, faction).await?;
            readers.extend(reader.faction.zip(Some(reader.name)));
        }
        Ok(readers)
    }

    async fn reader(&self, seat: &Seat, faction: &str) -> Result<Seat> {
        let reader = self.seat_of(seat, Some(faction)).await?;
        if reader.id == seat.id {
            Err(Error::invalid("that is your own faction"))
        } else {
            Ok(reader)
        }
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
        match to {
            Some(faction) => Ok((text, Some(self.reader(seat, faction).await?))),
            None => Ok((text, None)),
        }
    }

    /// One page of them, newest first, which then count as read. A GM doesn't read what factions
    /// write to each other, unless it goes by courier.
    pub async fn messages(
        &self,
        seat: &Seat,
        thread: Option<&str>,
        before: Option<i64>,
    ) -> Result<Vec<Message>> {
        // No thread has one, and Postgres would refuse it.
        let thread = thread.map(|thread| thread.replace('\0', "?"));
        let page = (thread.as_deref(), before);
        let messages =
            db::messages::read(&self.pool, &seat.campaign, reader(seat), page, MESSAGES_PAGE)
                .await?;
        let ids = Vec::from_iter(messages.iter().map(|message| message.id));
        db::messages::mark_read(&self.pool, seat.id, &ids).await?;
        let known = |message: Message| {
            if message.from == seat.faction { as_its_writer_knows_it(message) } else { message }
        };
        Ok(messages.into_iter().map(known).collect())
    }

    pub async fn threads(&self, seat: &Seat) -> Result<Vec<Thread>> {
        Ok(db::messages::threads(&self.pool, seat, reader(seat), MESSAGES_PAGE).await?)
    }

    pub async fn unread(&self, seat: &Seat) -> Result<i64> {
        Ok(db::messages::unread(&self.pool, seat.id, reader(seat)).await?)
    }
}

/// No faction has an empty id, so a blind GM gets only what was sent to all.
fn reader(seat: &Seat) -> Option<&str> {
    seat.faction.as_deref().or(seat.blind.then_some(""))
}

/// `readers` are given if each is to know of the others.
fn letter(seat: &Seat, readers: Option<&BTreeMap<String, String>>, text: &str) -> Letter {
    let name = if seat.faction.is_some() { &seat.name } else { "the GM" };
    let sender = match readers {
        Some(readers) => format!("{name} to {}", list(&Vec::from_iter(readers.values()), "and")),
        None => name.to_owned(),
    };
    Letter::Message { from: seat.faction.clone(), sender, text: text.to_owned() }
}

/// D2: neither end is told of a capture, so a writer learns nothing of any despatch.
fn as_its_writer_knows_it(message: Message) -> Message {
    let fate = message.fate.map(|fate| if fate == "recalled" { fate } else { "sent".to_owned() });
    Message { fate, ended: None, captor: None, ..message }
}
