//! What each service is sent. All text may be a user's, so none of it is left able to make markup
//! or to mention anybody.

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, Utc};
use ring::hmac;
use serde_json::{Value, json};

use crate::{db::hooks::Service, token::secret};

/// In UTF-16 units, which is never fewer than a service counts.
const LONGEST_FOR_DISCORD: usize = 2_000;
const LONGEST_FOR_SLACK: usize = 4_000;
const LONGEST_FOR_JSON: usize = 16_000;
/// Discord's flag that keeps a link from growing a preview.
const SUPPRESS_EMBEDS: u8 = 1 << 2;
const SECRET_PREFIX: &str = "whsec_";

pub struct Note {
    /// The same for every try.
    pub id: String,
    pub kind: Value,
    pub at: DateTime<Utc>,
    pub campaign: String,
    pub faction: Option<String>,
    pub turn: i32,
    pub deadline: Option<DateTime<Utc>>,
    pub title: String,
    pub text: String,
    /// One of our own pages, which holds no token.
    pub link: String,
}

impl Note {
    pub(super) fn body(&self, service: Service) -> Value {
        match service {
            Service::Discord => json!({
                "content": self.as_chat(for_discord, LONGEST_FOR_DISCORD),
                "allowed_mentions": {"parse": []},
                "flags": SUPPRESS_EMBEDS,
            }),
            Service::Slack => json!({
                "text": self.as_chat(for_slack, LONGEST_FOR_SLACK),
                "mrkdwn": false,
                "unfurl_links": false,
                "unfurl_media": false,
            }),
            Service::Json => json!({
                "type": self.kind,
                "timestamp": self.at,
                "data": {
                    "campaign": self.campaign,
                    "faction": self.faction,
                    "turn": self.turn,
                    "deadline": self.deadline,
                    "title": self.title,
                    "text": clipped(&self.text, |_, letter| letter.into(), LONGEST_FOR_JSON),
                    "url": self.link,
                },
            }),
        }
    }

    /// The link always fits, and leads to whatever did not.
    fn as_chat(&self, escape: Escape, longest: usize) -> String {
        let room = longest.saturating_sub(self.link.len() + 1);
        let text = clipped(&format!("{}\n{}", self.title, self.text.trim_end()), escape, room);
        format!("{text}\n{}", self.link)
    }
}

/// How a letter is written, given the one before it.
type Escape = fn(char, char) -> String;

fn for_discord(before: char, letter: char) -> String {
    // A number and a full stop would start a list, and a colon makes an emoji or a link.
    let is_markup = "\\*_~`|<>#-[]@:".contains(letter) || letter == '.' && before.is_ascii_digit();
    if is_markup { format!("\\{letter}") } else { letter.into() }
}

fn for_slack(_: char, letter: char) -> String {
    match letter {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        _ => letter.into(),
    }
}

/// Never cuts an escape in two.
fn clipped(text: &str, escape: Escape, longest: usize) -> String {
    let (mut written, mut length) = (String::new(), 0);
    for (before, letter) in std::iter::once(' ').chain(text.chars()).zip(text.chars()) {
        let piece = escape(before, letter);
        length += piece.encode_utf16().count();
        if length >= longest {
            return written + "…";
        }
        written += &piece;
    }
    written
}

/// Standard Webhooks asks for 24 to 64 bytes.
pub fn new_secret() -> anyhow::Result<String> {
    let bytes = hex::decode(secret()? + &secret()?)?;
    Ok(format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(bytes)))
}

pub(super) fn signature(secret: &str, id: &str, timestamp: i64, body: &str) -> String {
    let key = BASE64_STANDARD.decode(secret.trim_start_matches(SECRET_PREFIX)).unwrap_or_default();
    let signed = format!("{id}.{timestamp}.{body}");
    let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key), signed.as_bytes());
    format!("v1,{}", BASE64_STANDARD.encode(tag))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_signature_is_that_of_the_standard_s_own_example() {
        let (key, id) = ("MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek");
        assert_eq!(
            signature(
                &format!("{SECRET_PREFIX}{key}"),
                id,
                1_614_265_330,
                r#"{"test": 2432232314}"#
            ),
            "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
        );
    }

    #[test]
    fn a_long_text_is_cut_between_its_escapes() {
        assert_eq!(clipped("ab**", for_discord, 6), "ab\\*…");
        assert_eq!(clipped("a<<", for_slack, 8), "a&lt;…");
        assert_eq!(clipped("🏰🏰🏰", for_slack, 5), "🏰🏰…");
    }
}
