//! Who is asking, and how they prove it: roles, links, sessions, tokens and addresses.

mod access;
mod people;
mod roles;

pub(in crate::app) use self::{access::api_token, people::player_name, roles::faction_id};
pub use self::{
    access::{INVITATION_LIFE, SIGN_IN_LIFE, SignedIn, address},
    roles::{Bearer, Gm, Host, Organiser, Player, SeatRole, Timekeeper},
};
