//! Webhooks on the wire: where one may point, what each service is sent, and what its answer means.

mod addresses;
mod payload;
mod sending;

pub use self::{
    addresses::Reachable,
    payload::{Note, new_secret},
    sending::{HookSender, Refused, Sequel},
};
