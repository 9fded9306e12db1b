//! Queues within this process. Each lets so many through at once, in the order that they came.

use std::{
    collections::HashMap,
    num::NonZero,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::{Error, Result};

/// Past so many requests waiting for one seat's share, more are refused.
const LONGEST_QUEUE: usize = 256;
/// Each holds a connection to the database while it works.
pub const MAIL_READERS: usize = 2;
/// One large turn must not hold up every other campaign, and a small one spends half of its time
/// waiting for the database.
pub const TURNS_AT_ONCE: usize = 4;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    /// For a lock in the database, which is then waited for without a connection.
    Lock(String),
    MailReaders,
    /// One seat's share of the heavy work, for each of these.
    Pages(i64),
    Downloads(i64),
    Replies(i64),
    /// By address, with `None` for the host.
    Organiser(Option<String>),
    /// All of them have one share between them.
    Spectators,
    /// Each holds a connection to the database while it is written or read.
    Archives,
    /// A picture of a whole map takes some 200 MiB while it is made.
    Posters,
    /// Games that test a world's balance.
    Trials,
    Letters,
    /// What one campaign's seats, and what all seats, may have between them. The rest is kept for
    /// turns and mail.
    Campaign(String),
    Visitors,
    Everything,
}

pub(super) struct Gates {
    cores: usize,
    /// A gate lasts while anybody is in it or waits for it.
    in_use: Mutex<HashMap<Gate, Weak<Semaphore>>>,
}

impl Gates {
    pub fn new() -> Self {
        Self {
            cores: std::thread::available_parallelism().map_or(2, NonZero::get).max(2),
            in_use: Mutex::default(),
        }
    }

    /// Whoever stops waiting, as a request does when its client goes, leaves the queue.
    pub async fn pass(&self, gate: Gate) -> Result<OwnedSemaphorePermit> {
        let is_a_share = matches!(
            gate,
            Gate::Pages(_)
                | Gate::Downloads(_)
                | Gate::Organiser(_)
                | Gate::Spectators
                | Gate::Trials
        );
        let semaphore = self.semaphore(gate);
        if is_a_share && Arc::strong_count(&semaphore) > LONGEST_QUEUE {
            return Err(Error::TooOften { what: "requests at once", seconds: 10 });
        }
        Ok(semaphore.acquire_owned().await.map_err(anyhow::Error::from)?)
    }

    fn semaphore(&self, gate: Gate) -> Arc<Semaphore> {
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.get(&gate).and_then(Weak::upgrade).unwrap_or_else(|| {
            if in_use.len() == in_use.capacity() {
                in_use.retain(|_, semaphore| semaphore.strong_count() > 0);
            }
            let semaphore = Arc::new(Semaphore::new(self.width(&gate)));
            in_use.insert(gate, Arc::downgrade(&semaphore));
            semaphore
        })
    }

    fn width(&self, gate: &Gate) -> usize {
        match gate {
            Gate::Lock(_)
            | Gate::Pages(_)
            | Gate::Downloads(_)
            | Gate::Replies(_)
            | Gate::Organiser(_)
            | Gate::Spectators
            | Gate::Trials
            | Gate::Posters => 1,
            Gate::Archives => 2,
            Gate::MailReaders => MAIL_READERS,
            Gate::Letters => self.cores / 2,
            Gate::Campaign(_) => self.cores,
            Gate::Visitors => 2 * self.cores,
            Gate::Everything => 3 * self.cores + MAIL_READERS + TURNS_AT_ONCE,
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_seat_waits_for_its_own_work_alone_and_only_so_many_of_its_requests_do() {
        let gates = Gates::new();
        let at_once = |seat| gates.pass(Gate::Pages(seat)).now_or_never();
        let working = at_once(1).unwrap().unwrap();
        assert!(at_once(1).is_none() && at_once(2).is_some());

        let mut waiting =
            Vec::from_iter((1..LONGEST_QUEUE).map(|_| Box::pin(gates.pass(Gate::Pages(1)))));
        assert!(waiting.iter_mut().all(|request| request.now_or_never().is_none()));
        assert!(matches!(at_once(1), Some(Err(Error::TooOften { .. }))));
        drop((waiting, working));
        assert!(matches!(at_once(1), Some(Ok(_))));
    }
}
