//! What a reply can ask for besides orders. A command is a line by itself, so that a sentence is
//! never one.

use turnpike_engine::{orders::plain_line, words::fold};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Help,
    Join,
    Status,
    Resend,
    Ready(bool),
    Confirm,
    /// Reminders and other factions' messages, on or off.
    Subscribe(bool),
    /// `MESSAGE blue`: the lines below it are for that faction.
    Message(String),
    Decide(Decision),
    /// `VOTE draw`, `VOTE concede blue`, or `VOTE against draw` to take a vote back.
    Vote {
        motion: String,
        winner: Option<String>,
        is_for: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub approve: bool,
    pub which: Which,
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Which {
    /// No number was given, which will do if there is only one request.
    TheOne,
    All,
    Numbered(Vec<i64>),
}

impl Command {
    pub fn parse(line: &str) -> Option<Self> {
        let line = plain_line(line);
        let line = line.trim().trim_end_matches(['.', '!']);
        let (first, rest) =
            line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
        Some(match (&*fold(first), &*fold(rest)) {
            ("help", "") => Self::Help,
            ("join", "") => Self::Join,
            ("status", "") => Self::Status,
            ("resend", "") => Self::Resend,
            ("ready", "") => Self::Ready(true),
            ("not", "ready") => Self::Ready(false),
            ("confirm" | "confirmed", "") => Self::Confirm,
            ("subscribe", "") => Self::Subscribe(true),
            ("unsubscribe", "") => Self::Subscribe(false),
            // In capitals only, since "Message received" is no command.
            (_, to) if first == "MESSAGE" && !to.is_empty() => {
                Self::Message(to.strip_prefix("to ").unwrap_or(to).trim_end_matches(':').to_owned())
            }
            (_, words) if first == "VOTE" && !words.is_empty() => Self::vote(words),
            ("approve" | "approved", _) => Self::Decide(Decision::parse(true, first, rest)?),
            ("reject" | "rejected", _) => Self::Decide(Decision::parse(false, first, rest)?),
            _ => return None,
        })
    }

    fn vote(words: &str) -> Self {
        let mut words =
            words.split(' ').filter(|word| !["for", "a", "to"].contains(word)).peekable();
        let is_for = words.next_if_eq(&"against").is_none();
        let motion = words.next().unwrap_or_default().to_owned();
        let winner = Some(Vec::from_iter(words).join(" ")).filter(|name| !name.is_empty());
        Self::Vote { motion, winner, is_for }
    }
}

impl Decision {
    /// The numbers end at a colon, a dash or the first other word, and the note starts there.
    fn parse(approve: bool, verb: &str, rest: &str) -> Option<Self> {
        const BREAKS: [char; 6] = [':', '-', '–', '—', ',', ' '];
        let (mut numbers, mut all, mut note) = (Vec::new(), false, rest.trim_start());
        while !all {
            let start = note.trim_start_matches([',', ' ', '#']);
            let start = start.strip_prefix("and ").filter(|_| !numbers.is_empty()).unwrap_or(start);
            let (word, after) = start.split_at(start.find(BREAKS).unwrap_or(start.len()));
            match word.parse() {
                Ok(number) => numbers.push(number),
                Err(_) if numbers.is_empty() && word.eq_ignore_ascii_case("all") => all = true,
                Err(_) => break,
            }
            note = after;
        }
        let is_set_off = note.is_empty() || note.trim_start().starts_with(BREAKS);
        // "Approve of this? Never" and "approve all but the last" are sentences.
        if !is_set_off && (all || (numbers.is_empty() && verb != verb.to_uppercase())) {
            return None;
        }
        let which = match numbers[..] {
            _ if all => Which::All,
            [] => Which::TheOne,
            _ => Which::Numbered(numbers),
        };
        let note = Some(note.trim_start_matches(BREAKS).to_owned()).filter(|note| !note.is_empty());
        Some(Self { approve, which, note })
    }
}
