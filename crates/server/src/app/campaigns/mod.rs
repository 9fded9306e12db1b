//! Making a campaign and running it: its seats, clock, options and edits.

mod blind;
mod clock;
mod create;
mod deletion;
mod edits;
mod gms;
mod phase;
mod seats;
mod source;
mod statuses;
mod votes;

pub(in crate::app) use self::{
    blind::{tell_of_the_gm_s_seat, tell_of_the_seat},
    clock::start,
    gms::move_to_new_address,
    seats::{dismiss, log_change, named, seats_where, sit_down, welcome},
};
pub use self::{
    create::{Created, NewCampaign},
    deletion::DAYS_TO_UNDO,
    seats::{Holder, Occupancy},
    source::{Imported, LARGEST_UPLOAD, Source, Upload, sample_toml},
    statuses::{RosterEntry, SeatStatus},
    votes::Proposal,
};
