//! Turnpike's server. Internal: the product's interfaces are its commands, files and routes.
//!
//! `http` and `jobs` call the use cases in `app`, which call the engine and the SQL in `db`.

mod app;
mod backup;
mod database;
mod db;
mod demo;
mod hooks;
mod http;
mod jobs;
mod mail;
mod metrics;
mod options;
mod schedule;
mod server;
mod settings;
mod site;
mod token;
mod zone;

pub use self::{
    app::{Packing, verify},
    backup::{back_up, restore},
    database::Database,
    demo::DemoLink,
    mail::test_mail,
    server::Server,
    settings::{Role, Settings},
    site::Site,
};
pub use turnpike_inbox::LARGEST_MESSAGE;
