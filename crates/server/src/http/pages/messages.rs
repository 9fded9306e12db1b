//! Messages in threads, and who is at the table.

use askama::Template;
use axum::{
    extract::{Query, State},
    response::{IntoResponse, Redirect},
};
use axum_extra::extract::Form;
use serde::Deserialize;
use turnpike_engine::{text, words::list};

use super::{Page, here::Here};
use crate::{
    app::{App, Error, MESSAGES_PAGE, MOST_READERS, Result, RosterEntry},
    db::messages::{Message, Thread},
};

#[derive(Template)]
#[template(path = "pages/messages.html")]
struct MessagesPage {
    here: Here,
    threads: Vec<Thread>,
    /// The thread that is shown. Without one, the page has the form for a new message.
    open: Option<String>,
    /// Of that thread, the newest first.
    messages: Vec<Message>,
    roster: Vec<RosterEntry>,
    /// How messages travel, unless that is at once.
    couriers: Option<String>,
}

#[derive(Deserialize)]
pub struct Choice {
    thread: Option<String>,
    #[serde(default)]
    new: bool,
    before: Option<i64>,
}

#[derive(Deserialize)]
pub struct MessageForm {
    /// Factions, or [`EVERYBODY`]. The GM is an empty one.
    #[serde(default)]
    to: Vec<String>,
    text: String,
}

const EVERYBODY: &str = "*";

impl MessagesPage {
    /// A faction that a rollback has undone is in no roster, and goes by its id, as does an
    /// independent one.
    fn name<'a>(&'a self, faction: &'a str) -> &'a str {
        self.roster
            .iter()
            .find(|entry| entry.faction == faction)
            .map_or(faction, |entry| &entry.name)
    }

    fn fate(&self, Message { fate, ended, captor, .. }: &Message) -> Option<String> {
        let when = ended.map(|turn| format!(" in turn {turn}")).unwrap_or_default();
        Some(match (fate.as_deref()?, captor) {
            (_, Some(captor)) => format!("Captured by {}{when}", self.name(captor)),
            ("sent", _) => "Sent by courier".to_owned(),
            ("riding", _) => "On its way".to_owned(),
            ("delivered", _) => format!("Arrived{when}"),
            ("recalled", _) => "Recalled by a rollback".to_owned(),
            _ => format!("Lost{when}"),
        })
    }

    /// The factions of a thread, apart from the reader's own.
    fn others<'a>(&self, thread: &'a str) -> Vec<&'a str> {
        thread
            .split_whitespace()
            .filter(|&one| Some(one) != self.here.seat.faction.as_deref())
            .collect()
    }

    /// Whether the reader only overhears it, as the GM or a captor does a despatch.
    fn is_overheard(&self, thread: &str) -> bool {
        let (all, others) = (thread.split_whitespace().count(), self.others(thread).len());
        all > 1 && others == all
    }

    fn title(&self, thread: &str) -> String {
        let names =
            list(&Vec::from_iter(self.others(thread).into_iter().map(|one| self.name(one))), "and");
        match thread {
            "" => "The GM, to everybody".to_owned(),
            _ if names.is_empty() => "The GM".to_owned(),
            _ if self.is_overheard(thread) => format!("Despatches between {names}"),
            _ => names,
        }
    }

    /// Whom an answer in a thread goes to, in words. A player's answer to an announcement is for
    /// the GM alone.
    fn answer_to(&self, thread: &str) -> String {
        match (thread, &self.here.seat.faction) {
            ("", None) => "everybody".to_owned(),
            _ if self.others(thread).is_empty() => "the GM".to_owned(),
            _ => self.title(thread),
        }
    }

    fn writer<'a>(&'a self, message: &'a Message) -> &'a str {
        match &message.from {
            from if *from == self.here.seat.faction => "You",
            Some(faction) => self.name(faction),
            None => "The GM",
        }
    }

    fn correspondents(&self) -> Vec<&RosterEntry> {
        let own = self.here.seat.faction.as_ref();
        let is_open = |entry: &&RosterEntry| {
            own.is_none_or(|own| self.here.campaign.options.messages && *own != entry.faction)
        };
        self.roster.iter().filter(is_open).collect()
    }
}

/// Opens the thread that is asked for, or else the first: one with something unread, or the latest.
pub async fn show(
    State(app): State<App>,
    mut here: Here,
    Query(choice): Query<Choice>,
) -> Result<impl IntoResponse> {
    let (seat, campaign) = (&here.seat, &here.campaign);
    let mut threads = app.threads(seat).await?;
    let open = choice.thread.or_else(|| Some(threads.first()?.key.clone())).filter(|_| !choice.new);
    let messages = match &open {
        Some(thread) => app.messages(seat, Some(thread), choice.before).await?,
        None => Vec::new(),
    };
    threads
        .iter_mut()
        .filter(|thread| open.as_ref() == Some(&thread.key))
        .for_each(|read| read.unread = 0);
    let couriers = match seat.blind || campaign.is_over() {
        true => None,
        false => {
            app.as_seen_by(seat, campaign, |seen| Ok(text::couriers(seen.view.setting()))).await?
        }
    };
    let roster = app.roster(seat, campaign).await?;
    here.unread = app.unread(&here.seat).await?;
    Ok(Page(MessagesPage { here, threads, open, messages, roster, couriers }))
}

pub async fn send(
    State(app): State<App>,
    here: Here,
    Form(MessageForm { mut to, text }): Form<MessageForm>,
) -> Result<Redirect> {
    let own = here.seat.faction.as_ref();
    if to.is_empty() {
        return Err(Error::invalid("choose whom it is for").in_field("to"));
    }
    if to.iter().any(|one| one == EVERYBODY) {
        let roster = app.roster(&here.seat, &here.campaign).await?.into_iter();
        // The GM reaches everybody by naming nobody.
        to = roster
            .map(|entry| entry.faction)
            .filter(|one| own.is_some_and(|own| own != one))
            .collect();
    } else if to.len() > 1 && to.iter().any(String::is_empty) {
        return Err(
            Error::invalid("write to the GM and to other factions in two messages").in_field("to")
        );
    }
    to.retain(|one| !one.is_empty());
    let thread = app.send_message(&here.seat, &to, &text).await?.thread;
    let thread = String::from_iter(url::form_urlencoded::byte_serialize(thread.as_bytes()));
    Ok(Redirect::to(&format!("{}/messages?thread={thread}", here.url)))
}
