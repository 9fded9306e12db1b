//! Who is asking. A use case takes one of these roles as an argument, and only a token's grants can
//! make one.

use std::{fmt::Debug, ops::Deref};

use turnpike_engine::model::{FactionId, World};

use crate::{
    app::error::{Error, Result},
    db::seats::Seat,
};

/// Everything that a session or an API token grants.
#[derive(Clone, Debug, Default)]
pub struct Bearer {
    pub(in crate::app) host: bool,
    /// The address under which it may make campaigns, if the host has allowed that.
    pub(in crate::app) organiser: Option<String>,
    /// The person who signed in, if somebody did.
    pub email: Option<String>,
    pub seats: Vec<Seat>,
}

/// Runs the server.
#[derive(Clone, Copy)]
pub struct Host(());

/// May make campaigns and worlds: the host, or somebody whom the host has invited to.
#[derive(Clone)]
pub struct Organiser {
    /// `None` for the host, who has no quota.
    pub(in crate::app) email: Option<String>,
}

/// A GM who may see everything.
#[derive(Clone)]
pub struct Gm(Seat);

/// Any GM, even one who plays blind. It runs the clock, and sees nothing of the world.
#[derive(Clone)]
pub struct Timekeeper(Seat);

#[derive(Clone)]
pub struct Player(Seat);

impl Bearer {
    pub fn is_anybody(&self) -> bool {
        self.host || self.organiser.is_some() || self.email.is_some() || !self.seats.is_empty()
    }

    pub fn host(&self) -> Result<Host> {
        if self.host { Ok(Host(())) } else { Err(self.refusal(Error::OnlyFor("the host"))) }
    }

    pub fn organiser(&self) -> Result<Organiser> {
        match &self.organiser {
            _ if self.host => Ok(Host(()).into()),
            Some(email) => Ok(Organiser { email: Some(email.clone()) }),
            None => Err(self.refusal(Error::OnlyFor("the host, or an organiser,"))),
        }
    }

    pub fn seat(&self, wanted: impl Fn(&Seat) -> bool) -> Result<Seat> {
        self.seats
            .iter()
            .find(|seat| wanted(seat))
            .cloned()
            .ok_or_else(|| self.refusal(Error::no_campaign()))
    }

    fn refusal(&self, of_somebody: Error) -> Error {
        if self.is_anybody() { of_somebody } else { Error::Unauthenticated }
    }
}

impl Host {
    /// Whoever runs the binary, who can read the database anyway.
    pub fn operator() -> Self {
        Self(())
    }
}

impl From<Host> for Organiser {
    fn from(_: Host) -> Self {
        Self { email: None }
    }
}

impl TryFrom<Seat> for Gm {
    type Error = Error;

    fn try_from(seat: Seat) -> Result<Self> {
        let Timekeeper(seat) = seat.try_into()?;
        seat.expect_sight().map(|()| Self(seat))
    }
}

impl TryFrom<Seat> for Timekeeper {
    type Error = Error;

    fn try_from(seat: Seat) -> Result<Self> {
        if seat.faction.is_none() { Ok(Self(seat)) } else { Err(Error::OnlyFor("the GM")) }
    }
}

impl TryFrom<Seat> for Player {
    type Error = Error;

    fn try_from(seat: Seat) -> Result<Self> {
        if seat.faction.is_some() { Ok(Self(seat)) } else { Err(Error::OnlyFor("a player")) }
    }
}

/// A role that comes with a seat.
pub trait SeatRole: Sized + Send + Sync {
    fn of(seat: Seat) -> Result<Self>;
    fn seat(&self) -> &Seat;
}

impl SeatRole for Seat {
    fn of(seat: Seat) -> Result<Self> {
        Ok(seat)
    }

    fn seat(&self) -> &Seat {
        self
    }
}

macro_rules! seated {
    ($($role:ty),+) => {
        $(impl SeatRole for $role {
            fn of(seat: Seat) -> Result<Self> {
                seat.try_into()
            }

            fn seat(&self) -> &Seat {
                &self.0
            }
        }

        impl Deref for $role {
            type Target = Seat;

            fn deref(&self) -> &Seat {
                &self.0
            }
        })+
    };
}

seated!(Gm, Timekeeper, Player);

impl Seat {
    pub(in crate::app) fn expect_sight(&self) -> Result<()> {
        if self.blind { Err(Error::OnlyFor("a GM who is not playing blind")) } else { Ok(()) }
    }

    /// Whose eyes the seat sees through; `None` is the GM's. A faction that has gone is an error,
    /// never the GM.
    pub(in crate::app) fn reader(&self, world: &World) -> Result<Option<FactionId>> {
        self.expect_sight()?;
        self.faction.as_deref().map(|faction| faction_id(world, faction)).transpose()
    }
}

pub(in crate::app) fn faction_id(world: &World, faction: &str) -> Result<FactionId> {
    Ok(world.setting().factions.named("faction", faction).map_err(anyhow::Error::msg)?)
}
