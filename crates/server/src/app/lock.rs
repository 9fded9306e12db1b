//! The lock that a campaign's orders, turns and changes all take.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use sqlx::{PgConnection, Postgres, Transaction};
use tokio::sync::OwnedMutexGuard;

use super::{App, Result};
use crate::db::{self, campaigns::Campaign};

/// A transaction at the head of its queue. Dropping it rolls it back.
pub(super) struct Locked {
    transaction: Transaction<'static, Postgres>,
    _head_of_queue: OwnedMutexGuard<()>,
}

impl App {
    /// Locks a campaign, and reads it as the last holder left it.
    pub(super) async fn lock(&self, campaign: &str) -> Result<(Locked, Campaign)> {
        let mut transaction = self.begin_in_queue(campaign).await?;
        let campaign = db::campaigns::lock(&mut transaction, campaign).await?;
        Ok((transaction, campaign))
    }

    /// Also wakes the mail worker, since most changes are told to somebody.
    pub(super) async fn commit(&self, transaction: Locked) -> Result<()> {
        transaction.commit().await?;
        self.mail_queued.notify_one();
        Ok(())
    }

    /// Waits without a connection, or the requests behind one long turn would use up the pool for every campaign.
    ///
    /// The queue is only this process's and may be evicted, so the caller must still lock in the database.
    pub(super) async fn begin_in_queue(&self, queue: &str) -> Result<Locked> {
        let queue = self.queues.get_or_insert_with(queue, || Result::<_>::Ok(Arc::default()))?;
        let head_of_queue = queue.lock_owned().await;
        Ok(Locked { transaction: self.pool.begin().await?, _head_of_queue: head_of_queue })
    }
}

impl Locked {
    pub(super) async fn commit(self) -> Result<()> {
        Ok(self.transaction.commit().await?)
    }
}

impl Deref for Locked {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.transaction
    }
}

impl DerefMut for Locked {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.transaction
    }
}
