//! Prometheus metrics. Counters are this process's own, and gauges are read from the database when
//! asked for.

use std::sync::LazyLock;

use metrics::gauge;
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::db::site::Backlog;

/// A process has one recorder, however many servers it runs.
static RECORDER: LazyLock<Option<PrometheusHandle>> =
    LazyLock::new(|| PrometheusBuilder::new().install_recorder().ok());

/// Also bounds what the recorder holds between two scrapes, so it is called now and then.
pub fn keep_up() {
    RECORDER.iter().for_each(PrometheusHandle::run_upkeep);
}

pub fn render(Backlog { campaigns, held, due, outgoing, posts, incoming }: Backlog) -> String {
    for (name, count) in [
        ("turnpike_campaigns", campaigns),
        ("turnpike_turns_held", held),
        ("turnpike_turns_due", due),
        ("turnpike_mail_unsent", outgoing),
        ("turnpike_hooks_unsent", posts),
        ("turnpike_mail_unread", incoming),
    ] {
        gauge!(name).set(count as f64);
    }
    RECORDER.as_ref().map(PrometheusHandle::render).unwrap_or_default()
}
