//! Who is asking, and how they prove it: roles, links, sessions, tokens and addresses.

mod access;
mod people;
mod roles;
mod tokens;

pub use self::{
    access::{INVITATION_LIFE, SIGN_IN_LIFE, SignedIn},
    people::address,
    roles::{Bearer, Gm, Host, Organiser, Player, SeatRole, Timekeeper},
};
pub(in crate::app) use self::{people::player_name, roles::faction_id, tokens::api_token};
