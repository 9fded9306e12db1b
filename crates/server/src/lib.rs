//! Turnpike's server. Internal: the product's interfaces are its commands, files and routes.
//!
//! `http` and `jobs` call the use cases in `app`, which call the engine and the SQL in `db`.

mod app;
mod db;
mod demo;
mod http;
mod jobs;
mod mail;
mod schedule;
mod server;
mod settings;
mod token;

pub use self::{
    demo::DemoLink,
    server::{Database, Server, host_link},
    settings::Settings,
};
