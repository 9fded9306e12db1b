//! Messages, and who is at the table.

use askama::Template;
use axum::{
    extract::{Query, State},
    response::{IntoResponse, Redirect},
};
use axum_extra::extract::Form;
use serde::Deserialize;
use turnpike_engine::text;

use super::{Page, done::Done, here::Here};
use crate::{
    app::{App, MESSAGES_PAGE, Result, RosterEntry},
    db::messages::Message,
    http::paging::Paging,
};

#[derive(Template)]
#[template(path = "pages/messages.html")]
struct MessagesPage {
    here: Here,
    messages: Vec<Message>,
    roster: Vec<RosterEntry>,
    /// Whom the form offers to write to.
    to: Option<String>,
    /// How messages travel, unless that is at once.
    couriers: Option<String>,
}

#[derive(Deserialize)]
pub struct MessageForm {
    to: Option<String>,
    text: String,
}

impl MessagesPage {
    async fn of(app: &App, here: Here, before: Option<i64>) -> Result<Self> {
        let (messages, roster) = (
            app.messages(&here.seat, before).await?,
            app.roster(&here.seat, &here.campaign).await?,
        );
        // A follow-up usually goes to whoever was last written to.
        let last_sent =
            messages.first().filter(|last| here.done.is_some() && last.from == here.seat.faction);
        let to = last_sent.and_then(|last| last.to.clone());
        let couriers = match here.seat.blind || here.campaign.is_over() {
            true => None,
            false => {
                app.as_seen_by(&here.seat, &here.campaign, |seen| {
                    Ok(text::couriers(seen.view.setting()))
                })
                .await?
            }
        };
        Ok(Self { here, messages, roster, to, couriers })
    }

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

    fn ends(&self, Message { from, to, .. }: &Message) -> String {
        let nobody = if from.is_some() { "the GM" } else { "all" };
        format!(
            "{} to {}",
            from.as_ref().map_or("The GM", |from| self.name(from)),
            to.as_ref().map_or(nobody, |to| self.name(to))
        )
    }

    fn can_write_to(&self, entry: &RosterEntry) -> bool {
        self.here
            .seat
            .faction
            .as_ref()
            .is_none_or(|own| self.here.campaign.options.messages && *own != entry.faction)
    }
}

pub async fn show(
    State(app): State<App>,
    here: Here,
    Query(paging): Query<Paging>,
) -> Result<impl IntoResponse> {
    MessagesPage::of(&app, here, paging.before).await.map(Page)
}

pub async fn send(
    State(app): State<App>,
    here: Here,
    Form(draft): Form<MessageForm>,
) -> Result<Redirect> {
    app.send_message(&here.seat, draft.to.as_deref(), &draft.text).await?;
    Ok(Done::SENT.at(&here.seat, "messages"))
}
