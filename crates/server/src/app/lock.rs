//! The lock that a campaign's orders, turns and changes all take.

use std::ops::{Deref, DerefMut};

use sqlx::{PgConnection, PgExecutor, Postgres, Transaction};
use tokio::sync::OwnedSemaphorePermit;

use super::{
    App,
    error::{Error, Result},
    gates::Gate,
    identity::{Host, SeatRole},
};
use crate::db::{self, campaigns::Campaign};

/// A transaction at the head of its queue. Dropping it rolls it back.
pub(super) struct Locked {
    transaction: Transaction<'static, Postgres>,
    _head_of_queue: OwnedSemaphorePermit,
}

impl App {
    /// Locks a campaign, reads it as the last holder left it, and proves that the asker still has
    /// the role.
    pub(super) async fn lock(&self, asker: &impl SeatRole) -> Result<(Locked, Campaign)> {
        self.lock_as(asker).await.map(|(transaction, campaign, _)| (transaction, campaign))
    }

    /// Also gives the asker's seat as it now is.
    pub(super) async fn lock_as<R: SeatRole>(&self, asker: &R) -> Result<(Locked, Campaign, R)> {
        let (transaction, campaign, asker) = self.lock_even_if_deleted(asker).await?;
        campaign.expect_kept()?;
        Ok((transaction, campaign, asker))
    }

    /// For bringing it back, saving it, and leaving it.
    pub(super) async fn lock_even_if_deleted<R: SeatRole>(
        &self,
        asker: &R,
    ) -> Result<(Locked, Campaign, R)> {
        let (mut transaction, campaign) =
            self.lock_for_host(Host::operator(), &asker.seat().campaign).await?;
        let asker = prove(&mut *transaction, asker).await?;
        Ok((transaction, campaign, asker))
    }

    pub(super) async fn lock_for_host(
        &self,
        _: Host,
        campaign: &str,
    ) -> Result<(Locked, Campaign)> {
        let mut transaction = self.begin_in_queue(campaign).await?;
        let campaign = db::campaigns::lock(&mut transaction, campaign).await?;
        Ok((transaction, campaign))
    }

    /// Also wakes the mail worker, since most changes are told to somebody.
    pub(super) async fn commit(&self, transaction: Locked) -> Result<()> {
        transaction.commit().await?;
        self.mail_queued.notify_waiters();
        Ok(())
    }

    /// Waits without a connection, or the requests behind one long turn would use up the pool for
    /// every campaign.
    ///
    /// The queue is only this process's, so the caller must still lock in the database.
    pub(super) async fn begin_in_queue(&self, queue: &str) -> Result<Locked> {
        self.begin_after(Gate::Lock(queue.to_owned())).await
    }

    pub(super) async fn begin_after(&self, gate: Gate) -> Result<Locked> {
        let head_of_queue = self.gates.pass(gate).await?;
        Ok(Locked { transaction: self.pool.begin().await?, _head_of_queue: head_of_queue })
    }
}

/// A request may have begun before its sender lost the seat, and been slow to arrive or kept
/// waiting since.
pub(super) async fn prove<R: SeatRole>(db: impl PgExecutor<'_>, asker: &R) -> Result<R> {
    let now = db::seats::find(db, asker.seat().id).await?;
    R::of(now.filter(|now| now.tenure == asker.seat().tenure).ok_or(Error::Unauthenticated)?)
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
