//! D: the server's half of a despatch. The engine moves its courier, and never learns what it says,
//! so no position, report or archive of a player's holds the words.

use sqlx::PgConnection;
use turnpike_engine::{text::Report, turn::Event};

use crate::{
    app::{App, error::Result, inbox::marked},
    db::{self, campaigns::Campaign, messages::Ending},
};

/// In a stored report that tells of one.
pub(super) const MARK: &str = r#""kind":"despatch""#;

/// Lets each despatch whose ride has ended be read by whoever has it.
pub(super) async fn end_rides(
    db: &mut PgConnection,
    campaign: &Campaign,
    events: &[Event],
) -> Result<()> {
    let ending = |event: &Event| {
        let (despatch, fate, captor) = match event {
            Event::Despatch { despatch, captor: None, .. } => (despatch, "delivered", None),
            Event::Despatch { despatch, captor, .. } => (despatch, "captured", captor.as_deref()),
            Event::DespatchLost { despatch } => (despatch, "lost", None),
            _ => return None,
        };
        Some(Ending { despatch: despatch.to_string(), fate, captor: captor.map(str::to_owned) })
    };
    let endings = Vec::from_iter(events.iter().filter_map(ending));
    if !endings.is_empty() {
        db::messages::end_rides(db, campaign, endings).await?;
    }
    Ok(())
}

impl App {
    /// Puts the words of each despatch under the line that tells of it.
    pub(super) async fn open_despatches(
        &self,
        campaign: &str,
        mut report: Report,
    ) -> Result<Report> {
        let id = |event: &Event| match event {
            Event::Despatch { despatch, .. } => Some(despatch.to_string()),
            _ => None,
        };
        let ids = Vec::from_iter(report.events.iter().filter_map(|told| id(&told.facts)));
        let texts = db::messages::texts(&self.pool, campaign, &ids).await?;
        for told in &mut report.events {
            if let Some(text) = id(&told.facts).and_then(|id| texts.get(&id)) {
                told.details = marked(text).lines().map(str::to_owned).collect();
            }
        }
        Ok(report)
    }
}
