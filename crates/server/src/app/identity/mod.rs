//! Who is asking, and how they prove it: roles, links, sessions, tokens and addresses.

mod access;
mod people;
mod roles;

pub(in crate::app) use self::{access::api_token, roles::faction_id};
pub use self::{
    access::{INVITATION_LIFE, SIGN_IN_LIFE, address},
    roles::{Bearer, Gm, Host, Player, SeatRole, Timekeeper},
};
