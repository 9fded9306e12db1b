use std::io;
use std::path::{Path, PathBuf};

/// Why the private Postgres could not be started, reached or stopped. Each message is complete in
/// itself.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "can't {action} {path}: {cause}. Check the path and who owns it, or choose another \
         folder with --data-dir."
    )]
    Io { action: &'static str, path: PathBuf, cause: io::Error },

    #[error(
        "another `turnpike serve` is using {data_dir}. Stop it, or choose another folder with \
         --data-dir."
    )]
    InUse { data_dir: PathBuf },

    #[error(
        "no Turnpike database is running in {data_dir}. Start `turnpike serve` first, \
         and run this command as the same user, with the same --data-dir or DATABASE_URL."
    )]
    NotRunning { data_dir: PathBuf },

    #[error(
        "Postgres refuses to run as root, and there is no user `turnpike`, `postgres` or `nobody` \
         to run it as. Add one with `useradd --system turnpike`, or run Turnpike as an ordinary \
         user."
    )]
    NoAccount,

    #[error(
        "Postgres refuses to run as root, so it runs as user {uid}, who can't enter {blocked}. \
         Choose a --data-dir outside that folder, such as /var/lib/turnpike, or run Turnpike as an \
         ordinary user."
    )]
    Unreachable { uid: u32, blocked: PathBuf },

    #[error(
        "the database in {data} was made by Postgres {needed}, which is not installed (found: \
         {found}).\n\
         Install Postgres {needed}, or put its bin folder on PATH, and start again. Then, to \
         upgrade:\n  \
         1. With Turnpike running, save the database with pg_dump.\n  \
         2. Stop Turnpike, rename {data}, and install the newer Postgres.\n  \
         3. Start Turnpike, load the saved file with pg_restore, and restart Turnpike.\n\
         The exact commands are in docs/database.md."
    )]
    WrongVersion { data: PathBuf, needed: String, found: String },

    #[error(
        "no suitable Postgres is installed, and downloading {url} failed: {reason}. Try again, \
         install Postgres {major} (`apt install postgresql-{major}`, `brew install \
         postgresql@{major}`), or set DATABASE_URL.",
        major = crate::pin::MAJOR
    )]
    Download { url: String, reason: String },

    #[error(
        "a Postgres left by an earlier run is still using {data} and did not stop when asked. \
         End that process and start again."
    )]
    Lingering { data: PathBuf },

    #[error("{what}. Its log, {log}, ends:\n{tail}")]
    Failed { what: String, log: PathBuf, tail: String },

    #[error("the private Postgres is running, but its database can't be set up: {0}")]
    Sql(sqlx::Error),
}

/// Adds to an I/O error what was being done, and to which file.
pub(crate) trait Context<T> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error>;
}

impl<T, E: Into<io::Error>> Context<T> for Result<T, E> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { action, path: path.to_owned(), cause: cause.into() })
    }
}
