//! Why a use case said no. The messages are for the person who asked.

use std::fmt::Debug;

use turnpike_engine::scenario::Unreadable;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("This needs a valid token or sign-in.")]
    Unauthenticated,
    #[error("Only {0} can do this.")]
    OnlyFor(&'static str),
    #[error("{0}")]
    NotFound(String),
    /// The campaign is not in the state for it.
    #[error("{0}")]
    Conflict(String),
    #[error("Other orders were saved since you loaded these, so nothing was changed.")]
    Stale,
    #[error("{0}")]
    Invalid(String),
    /// A file's faults, each with its place.
    #[error("{}", .0.join("\n"))]
    Faults(Vec<String>),
    #[error("{0}")]
    TooLarge(String),
    #[error("There have been too many {what}. Try again in {} min.", seconds.unsigned_abs().div_ceil(60))]
    TooOften { what: &'static str, seconds: i32 },
    /// The same as its cause, but a page can show it beside the field of that name.
    #[error("{cause}")]
    InField { field: String, cause: Box<Error> },
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error(transparent)]
    Internal(#[from] anyhow::Error),
}

impl Error {
    /// The same whether it doesn't exist or is somebody else's.
    pub fn no_campaign() -> Self {
        Self::NotFound("There is no such campaign among yours.".to_owned())
    }

    /// Blames a field for it, if it is about what was typed.
    pub fn in_field(self, field: impl Into<String>) -> Self {
        match self {
            Self::Invalid(_) | Self::NotFound(_) => {
                Self::InField { field: field.into(), cause: self.into() }
            }
            other => other,
        }
    }

    /// Whether the database is away or overloaded, so that trying again may work.
    pub fn is_outage(&self) -> bool {
        match self {
            // The SQLSTATE classes of a lost connection, a lack of resources, and a shutdown.
            Self::Database(sqlx::Error::Database(error)) => error
                .code()
                .is_some_and(|code| ["08", "53", "57"].iter().any(|class| code.starts_with(class))),
            Self::Database(error) => {
                matches!(
                    error,
                    sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed
                )
            }
            _ => false,
        }
    }

    pub fn is_full_disk(&self) -> bool {
        const DISK_FULL: &str = "53100";
        matches!(self, Self::Database(sqlx::Error::Database(error))
            if error.code().as_deref() == Some(DISK_FULL))
    }

    /// Makes a sentence of a reason that the engine or a parser gave.
    pub fn invalid(reason: impl Into<String>) -> Self {
        let reason = reason.into();
        let mut letters = reason.chars();
        let sentence: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Self::Invalid(if sentence.ends_with(['.', '?']) { sentence } else { sentence + "." })
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Internal(error.into())
    }
}

impl From<Unreadable> for Error {
    fn from(error: Unreadable) -> Self {
        Self::Internal(anyhow::anyhow!("a stored world can't be read: {error}"))
    }
}
