//! Work that nobody waits for. Each job claims rows with `SKIP LOCKED`, so any number of servers
//! can share it.

mod delivery;
mod hooks;
mod rush;

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::sync::{Mutex, Notify};
use tokio_util::sync::CancellationToken;

use self::{
    delivery::{PostRoom, Round},
    hooks::HookRoom,
    rush::Rush,
};
use crate::{
    app::{App, MAIL_READERS, Result, TURNS_AT_ONCE, contained},
    hooks::HookSender,
    mail::{Line, Post},
    settings::Role,
};

const GLANCE: Duration = Duration::from_millis(500);
const TIDYING: Duration = Duration::from_secs(3_600);
const AFTER_FAILURE: Duration = Duration::from_secs(2);

/// Runs until told to stop, finishing the step in hand.
pub async fn run(app: &App, post: Post, hooks: HookSender, role: Role, stop: &CancellationToken) {
    let never = Notify::new();
    let upkeep = repeat("metrics", 20 * GLANCE, &never, stop, || async {
        crate::metrics::keep_up();
        Ok(false)
    });
    if role == Role::Web {
        return upkeep.await;
    }
    let rush = &Rush::default();
    let turn = || async {
        app.run_due_turn().await.inspect(|&found_one| rush.note(found_one, Instant::now()))
    };
    let turns = |_| repeat("turns", GLANCE, &never, stop, turn);
    let reader = |_| repeat("inbox", GLANCE, &app.mail_sorted, stop, || app.read_next_mail(None));
    let post_room = &PostRoom::new(app, post);
    let hook_room = HookRoom::new(app, hooks);
    let sender = async |round: Round| {
        let line = Mutex::new(Line::default());
        let send = || async {
            let round = if rush.is_on(Instant::now()) { round.min(Round::Answers) } else { round };
            post_room.send_next(round, &mut *line.lock().await).await
        };
        repeat("mail", GLANCE, &app.mail_queued, stop, send).await;
    };
    tokio::join!(
        upkeep,
        join_all((0..TURNS_AT_ONCE).map(turns)),
        // Several, so that an address which hangs stops no other, and one that a sign-in link never
        // waits for.
        join_all(
            [Round::Everything, Round::Everything, Round::Everything, Round::SignIns].map(sender)
        ),
        repeat("hooks", GLANCE, &app.mail_queued, stop, || hook_room.start_next()),
        repeat("mailbox", GLANCE, &never, stop, || app.fetch_mail(false)),
        repeat("sorting", GLANCE, &never, stop, || app.sort_next_mail()),
        join_all((0..MAIL_READERS).map(reader)),
        repeat("requests", GLANCE, &never, stop, || app.remind_gms()),
        repeat("reminders", 4 * GLANCE, &never, stop, || app.remind_players()),
        repeat("tidying", TIDYING, &never, stop, || app.tidy()),
    );
}

/// Takes steps for as long as they find work, and then rests until woken. A failure or a panic is
/// logged and outlived.
async fn repeat<F>(
    job: &str,
    rest: Duration,
    wake: &Notify,
    stop: &CancellationToken,
    step: impl Fn() -> F,
) where
    F: Future<Output = Result<bool>>,
{
    while !stop.is_cancelled() {
        let rest = match contained(step()).await {
            Ok(true) => continue,
            Ok(false) => rest,
            Err(error) => {
                tracing::warn!(job, "failed, and will be tried again: {error:#}");
                AFTER_FAILURE.max(rest)
            }
        };
        stop.run_until_cancelled(tokio::time::timeout(rest, wake.notified())).await;
    }
}
