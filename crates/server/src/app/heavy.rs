//! The one door for work that keeps a core busy: the engine, drawing, and reading or writing large
//! documents.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;

use super::{App, error::Result, gates::Gate, identity::Organiser};
use crate::db::seats::Seat;

/// What a seat's heavy work is for. Each kind has its own queue, so that a flood of one keeps no
/// other waiting.
#[derive(Clone, Copy)]
pub enum Lane {
    Pages,
    Downloads,
    Posters,
    Replies,
    Letters,
}

impl App {
    pub fn in_lane(&self, lane: Lane) -> Self {
        Self { lane, ..self.clone() }
    }

    /// For work that a job or a campaign's lock already keeps to one at a time.
    pub(super) async fn heavy<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_after(Vec::new(), work).await
    }

    /// A seat has one place in each common queue however much it asks for, so seats take turns.
    pub async fn heavy_for<T: Send + 'static>(
        &self,
        seat: &Seat,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let campaign = Gate::Campaign(seat.campaign.clone());
        let gates = match self.lane {
            Lane::Pages => vec![Gate::Pages(seat.id), campaign, Gate::Visitors],
            Lane::Downloads => vec![Gate::Downloads(seat.id), campaign, Gate::Visitors],
            // The campaign's share is not waited for, since every other campaign's pictures would
            // wait too.
            Lane::Posters => vec![Gate::Downloads(seat.id), Gate::Posters],
            Lane::Replies => vec![Gate::Replies(seat.id)],
            Lane::Letters => vec![Gate::Letters],
        };
        self.run_after(gates, work).await
    }

    pub(super) async fn heavy_for_organiser<T: Send + 'static>(
        &self,
        organiser: &Organiser,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_after(vec![Gate::Organiser(organiser.email.clone()), Gate::Visitors], work).await
    }

    pub(super) async fn heavy_for_spectator<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_after(vec![Gate::Spectators, Gate::Visitors], work).await
    }

    /// Work that has begun can't be stopped, so it keeps its places even if its caller goes. A
    /// panic fails this call.
    pub(super) async fn run_after<T: Send + 'static>(
        &self,
        gates: Vec<Gate>,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut places = Vec::new();
        for gate in gates.into_iter().chain([Gate::Everything]) {
            places.push(self.gates.pass(gate).await?);
        }
        let running = tokio::task::spawn_blocking(move || {
            let _places = places;
            work()
        });
        running.await.map_err(anyhow::Error::from)?
    }
}

/// Makes an error of a panic, so that one campaign's fault ends nothing but its own step. The panic
/// logs its cause.
pub fn contained<T>(step: impl Future<Output = Result<T>>) -> impl Future<Output = Result<T>> {
    // Boxed, since the futures of all the jobs together would not fit on a stack.
    let caught = AssertUnwindSafe(Box::pin(step)).catch_unwind();
    caught.map(|ended| ended.unwrap_or_else(|_| Err(anyhow::anyhow!("it panicked").into())))
}
