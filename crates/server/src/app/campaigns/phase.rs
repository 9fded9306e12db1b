//! What a campaign is in the phase for: each check says why not.

use std::cmp::Ordering;

use crate::{
    app::{
        error::{Error, Result},
        orders::Filing,
    },
    db::campaigns::{Campaign, CampaignPhase},
};

impl Campaign {
    pub fn takes_orders(&self) -> bool {
        matches!(self.phase(), CampaignPhase::Open | CampaignPhase::Paused)
    }

    /// Every action names its turn, so that one which is repeated or late can't land on the next.
    pub(in crate::app) fn expect_turn(&self, turn: i32) -> Result<()> {
        match self.phase() {
            CampaignPhase::NotStarted | CampaignPhase::Deleted | CampaignPhase::Over => {
                Err(self.not_now())
            }
            CampaignPhase::Open | CampaignPhase::Paused | CampaignPhase::InReview => {
                self.expect_number(turn)
            }
        }
    }

    /// For whatever changes a turn's inputs. In review its real dice have been seen, so only a
    /// rollback reopens it.
    pub fn expect_open(&self, turn: i32) -> Result<()> {
        self.expect_turn(turn)?;
        if self.takes_orders() { Ok(()) } else { Err(self.not_now()) }
    }

    /// For the GM's edits and decisions, which can also be made before the start.
    pub(in crate::app) fn expect_unclosed(&self, turn: i32) -> Result<()> {
        if self.phase() == CampaignPhase::NotStarted {
            self.expect_number(turn)
        } else {
            self.expect_open(turn)
        }
    }

    pub(in crate::app) fn expect_kept(&self) -> Result<()> {
        self.deletion_notice().map_or(Ok(()), |notice| Err(Error::Conflict(notice)))
    }

    pub fn deletion_notice(&self) -> Option<String> {
        let when = self.zone().in_words(self.goes_at?);
        Some(format!("The campaign has been deleted. A GM can bring it back until {when}."))
    }

    /// For a rollback, which can also undo the end.
    pub(in crate::app) fn expect_started(&self, turn: i32) -> Result<()> {
        if self.phase() == CampaignPhase::Over {
            self.expect_number(turn)
        } else {
            self.expect_turn(turn)
        }
    }

    pub(in crate::app) fn expect_review(&self, turn: i32) -> Result<()> {
        self.expect_turn(turn)?;
        match self.phase() {
            CampaignPhase::InReview => Ok(()),
            _ => Err(Error::Conflict(format!("Turn {turn} is not in review."))),
        }
    }

    pub(in crate::app) fn expect_orders(&self, Filing { turn, arrived, .. }: Filing) -> Result<()> {
        self.expect_open(turn)?;
        let is_past = |&closing: &_| {
            self.phase() == CampaignPhase::Open && closing <= arrived.unwrap_or(self.now)
        };
        match self.closes_at().filter(is_past) {
            Some(deadline) => Err(Error::Conflict(format!(
                "Orders for turn {turn} closed on {}.",
                self.zone().in_words(deadline)
            ))),
            None => Ok(()),
        }
    }

    /// When orders are due, as a sentence.
    pub fn deadline_notice(&self) -> String {
        let (turn, in_words) = (self.turn, |time| self.zone().in_words(time));
        match self.phase() {
            CampaignPhase::Over => {
                format!("The campaign is over. {}", self.result.as_deref().unwrap_or_default())
            }
            CampaignPhase::Deleted => self.deletion_notice().unwrap_or_default(),
            CampaignPhase::NotStarted => "The campaign has not started yet.".to_owned(),
            CampaignPhase::InReview => {
                format!("Turn {turn} has closed, and waits for the GM to publish it.")
            }
            CampaignPhase::Paused => {
                format!("The campaign is paused. You can still give orders for turn {turn}.")
            }
            CampaignPhase::Open => match (self.runs_early_at(), self.deadline) {
                (Some(early), _) => {
                    format!("Everybody is ready, so turn {turn} runs on {}.", in_words(early))
                }
                (None, Some(deadline)) => {
                    format!("Orders for turn {turn} are due by {}.", in_words(deadline))
                }
                (None, None) => format!("Turn {turn} has no deadline: the GM runs it by hand."),
            },
        }
    }

    fn expect_number(&self, turn: i32) -> Result<()> {
        let reason = match turn.cmp(&self.turn) {
            Ordering::Less => format!("Turn {turn} has already run; it is now turn {}.", self.turn),
            Ordering::Greater => {
                format!("Turn {turn} has not opened; it is now turn {}.", self.turn)
            }
            Ordering::Equal => return Ok(()),
        };
        Err(Error::Conflict(reason))
    }

    fn not_now(&self) -> Error {
        Error::Conflict(self.deadline_notice())
    }
}
