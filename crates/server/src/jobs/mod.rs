//! Work that nobody waits for. Each job claims rows with `SKIP LOCKED`, so any number of servers can share it.

mod delivery;

use std::time::Duration;

use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use crate::{
    Role,
    app::{App, Result},
    mail::Post,
};

const GLANCE: Duration = Duration::from_millis(500);
const TIDYING: Duration = Duration::from_secs(3_600);
const AFTER_FAILURE: Duration = Duration::from_secs(2);

/// Runs until told to stop, finishing the step in hand.
pub async fn run(app: &App, post: Post, role: Role, stop: &CancellationToken) {
    let never = Notify::new();
    let upkeep = repeat("metrics", 20 * GLANCE, &never, stop, || async {
        crate::metrics::keep_up();
        Ok(false)
    });
    if role == Role::Web {
        return upkeep.await;
    }
    let turns = || repeat("turns", GLANCE, &never, stop, || app.run_due_turn());
    tokio::join!(
        upkeep,
        // Two, so that one large turn doesn't hold up every other campaign.
        turns(),
        turns(),
        repeat("mail", GLANCE, &app.mail_queued, stop, || delivery::send_next(app, &post)),
        repeat("mailbox", GLANCE, &never, stop, || app.fetch_mail(false)),
        repeat("inbox", GLANCE, &never, stop, || app.read_next_mail()),
        repeat("requests", GLANCE, &never, stop, || app.remind_gms()),
        repeat("reminders", 4 * GLANCE, &never, stop, || app.remind_players()),
        repeat("tidying", TIDYING, &never, stop, || async { app.tidy().await.map(|()| false) }),
    );
}

/// Takes steps for as long as they find work, and then rests until woken. A failure is logged and outlived.
async fn repeat<F>(job: &str, rest: Duration, wake: &Notify, stop: &CancellationToken, step: impl Fn() -> F)
where
    F: Future<Output = Result<bool>>,
{
    while !stop.is_cancelled() {
        let rest = match step().await {
            Ok(true) => continue,
            Ok(false) => rest,
            Err(error) => {
                tracing::warn!(job, "failed, and will be tried again: {error:#}");
                rest.max(AFTER_FAILURE)
            }
        };
        stop.run_until_cancelled(tokio::time::timeout(rest, wake.notified())).await;
    }
}
