//! Everything here runs a real Postgres, and must pass both as root and as an ordinary user.
#![cfg(test)]

mod folders;
mod lifecycle;
mod recovery;
mod support;
mod testing;
