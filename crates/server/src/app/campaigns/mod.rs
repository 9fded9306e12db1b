//! Making a campaign and running it: its seats, clock, options and edits.

mod blind;
mod clock;
mod create;
mod edits;
mod gms;
mod phase;
mod seats;
mod source;
mod statuses;

pub use self::{
    create::{Created, NewCampaign},
    seats::{Holder, Occupancy},
    source::{Imported, LARGEST_UPLOAD, Source, Upload, sample_toml},
    statuses::{RosterEntry, SeatStatus},
};
pub(in crate::app) use self::{
    gms::move_to_new_address,
    seats::{dismiss, log_change, named, seats_where, sit_down},
};
