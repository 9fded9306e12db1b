//! A server that many people share: who may make campaigns, how strangers join and watch them, and
//! what the host sees of it all.

mod applications;
mod joining;
mod organisers;
mod overview;
mod watching;

pub(in crate::app) use self::joining::free_seat_taken;
pub use self::{
    applications::{Applied, Offer, SeatWish},
    joining::{FreeSeats, Recruiting},
    overview::Overview,
    watching::{Listing, Spectator},
};
