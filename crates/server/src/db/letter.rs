//! What a row of the outbox is to say.

use serde::{Deserialize, Serialize};

/// Stored, so a variant is never removed or renamed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Letter {
    SignIn,
    Invitation,
    /// To the address that a GM means to move to.
    NewAddress {
        seat: i64,
    },
    /// To somebody who has asked for a seat, and has yet to prove their address.
    Application {
        id: i64,
    },
    /// To somebody whom the host lets make campaigns.
    Organiser,
    /// For a campaign's channel, so it holds only what a spectator may know.
    Bulletin {
        occasion: Occasion,
        subject: String,
        text: String,
    },
    Report {
        turn: i32,
    },
    Notice {
        subject: String,
        text: String,
    },
    /// A notice that is true only of the turn in which it was queued, and is not sent after that.
    Passing {
        subject: String,
        text: String,
    },
    /// To somebody who has lost their seat, so it is for no seat and has no token.
    Farewell {
        subject: String,
        text: String,
    },
    Reminder,
    /// A reply goes to `from`, which is a faction's id or else the GM.
    Message {
        from: Option<String>,
        sender: String,
        text: String,
    },
    /// A reply to it can decide these requests, once.
    Requests {
        subject: String,
        text: String,
        ids: Vec<i64>,
    },
    /// The receipt for a mail, whose `Message-ID` is `to`.
    Answer {
        subject: String,
        text: String,
        to: Option<String>,
        #[serde(flatten)]
        awaiting: Awaiting,
    },
}

/// The `type` of a bulletin, as a JSON hook gets it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Occasion {
    #[serde(rename = "campaign.started")]
    Started,
    #[serde(rename = "campaign.over")]
    Over,
    #[serde(rename = "clock.changed")]
    ClockChanged,
    #[serde(rename = "deadline.near")]
    DeadlineNear,
    #[serde(rename = "turn.held")]
    TurnHeld,
    #[serde(rename = "turn.ran")]
    TurnRan,
    #[serde(rename = "hook.test")]
    Test,
}

/// What a reply to a receipt can confirm or decide, once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Awaiting {
    /// A submission.
    pub held: Option<i64>,
    pub messages: Vec<HeldMessage>,
    pub requests: Vec<i64>,
    /// The address that sent what is held, if it is not one of the seat's.
    pub asked_by: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeldMessage {
    /// A faction. Without one, a player writes to the GM, and the GM to all.
    pub to: Option<String>,
    pub text: String,
}
