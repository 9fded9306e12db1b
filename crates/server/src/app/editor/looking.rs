//! Working out what a world has come to.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use turnpike_engine::{model::World, scenario::Scenario, words::excerpt};
use turnpike_maps::{
    Atlas,
    editor::{Draft, Inspection},
};

use super::keeping::no_world;
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::Organiser,
        worlds::Checked,
    },
    db::{
        self,
        steps::{Entry, Step},
        worlds::KeptWorld,
    },
};

/// Strokes are applied for so long before the result is stored, so that a request which is cut off
/// has still got somewhere.
const SPELL: Duration = Duration::from_secs(3);

/// A world as its author has it in front of them.
pub struct Sitting {
    pub kept: KeptWorld,
    pub history: Vec<Entry>,
    /// Why any of the latest strokes were not made.
    pub refusals: Vec<String>,
    pub checked: Arc<Checked>,
    atlas: Option<Arc<Atlas>>,
}

impl Sitting {
    /// `None` if the map itself has a fault.
    pub fn drawing(&self) -> Option<(&World, &Atlas)> {
        self.checked.inspection.world.as_ref().zip(self.atlas.as_deref())
    }
}

/// What some strokes came to.
struct Applied {
    scenario: Scenario,
    /// The last that changed anything, and the scenario as JSON.
    to_store: Option<(i64, String)>,
    /// Those that changed nothing, and so must not take an undo.
    idle: Vec<i64>,
    refusals: Vec<String>,
    is_done: bool,
}

impl App {
    /// Runs `look` away from the async threads.
    pub async fn look_at_world<T: Send + 'static>(
        &self,
        organiser: &Organiser,
        id: i64,
        look: impl FnOnce(Sitting) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (kept, mut refusals) = (self.kept_world(organiser, id).await?, Vec::new());
        let checked = self.inspect(organiser, &kept, &mut refusals).await?;
        let picture = self.worlds.picture_of_draft(&self.pool, &kept).await?;
        let (history, worlds) = (db::steps::history(&self.pool, id).await?, self.worlds.clone());
        self.heavy_for_organiser(organiser, move || {
            let atlas = checked
                .inspection
                .world
                .as_ref()
                .map(|world| worlds.atlas_of_draft(&kept, world, &picture));
            look(Sitting { kept, history, refusals, checked, atlas })
        })
        .await
    }

    pub(super) async fn inspect(
        &self,
        organiser: &Organiser,
        kept: &KeptWorld,
        refusals: &mut Vec<String>,
    ) -> Result<Arc<Checked>> {
        let check = async {
            let scenario = self.settle(organiser, kept.id, kept.step, refusals).await?;
            self.heavy_for_organiser(organiser, move || {
                Ok(Checked { inspection: Inspection::of(&scenario), scenario })
            })
            .await
        };
        let checked = self.worlds.checked(kept.step, check).await?;
        let name = excerpt(&checked.scenario.name);
        if name != kept.name {
            db::worlds::rename(&self.pool, kept.id, &name).await?;
        }
        Ok(checked)
    }

    /// As it is, or as it was after a step.
    pub async fn scenario_of(
        &self,
        organiser: &Organiser,
        id: i64,
        step: Option<i64>,
    ) -> Result<Scenario> {
        let kept = self.kept_world(organiser, id).await?;
        self.settle(organiser, id, step.unwrap_or(kept.step), &mut Vec::new()).await
    }

    async fn settle(
        &self,
        organiser: &Organiser,
        id: i64,
        step: i64,
        refusals: &mut Vec<String>,
    ) -> Result<Scenario> {
        loop {
            let steps = db::steps::leading_to(&self.pool, id, step).await?;
            let applied = self.heavy_for_organiser(organiser, move || apply(steps)).await?;
            if let Some((last, json)) = &applied.to_store {
                db::steps::keep_scenario(&self.pool, *last, json).await?;
                let mut transaction = self.pool.begin().await?;
                db::worlds::lock(&mut *transaction, organiser.email.as_deref(), id)
                    .await?
                    .ok_or_else(no_world)?;
                db::steps::settle(&mut transaction, id, *last, &applied.idle).await?;
                transaction.commit().await?;
            }
            refusals.extend(applied.refusals);
            if applied.is_done {
                return Ok(applied.scenario);
            }
        }
    }
}

fn apply(steps: Vec<Step>) -> Result<Applied> {
    let [Step { id, scenario: Some(scenario), .. }, strokes @ ..] = &steps[..] else {
        return Err(Error::NotFound("That step is too long ago to be kept.".to_owned()));
    };
    let (began, mut draft, mut last) =
        (Instant::now(), Draft::new(serde_json::from_str(scenario)?), *id);
    let (mut idle, mut refusals, mut strokes) = (Vec::new(), Vec::new(), strokes.iter());
    for Step { id, stroke, .. } in strokes.by_ref() {
        match draft.apply(serde_json::from_str(stroke.as_deref().unwrap_or_default())?) {
            Ok(true) => last = *id,
            outcome => {
                idle.push(*id);
                refusals.extend(outcome.err().map(|reason| Error::invalid(reason).to_string()));
            }
        }
        if began.elapsed() > SPELL {
            break;
        }
    }
    let json = (steps.len() > 1).then(|| serde_json::to_string(&draft.scenario)).transpose()?;
    Ok(Applied {
        to_store: json.map(|json| (last, json)),
        scenario: draft.scenario,
        idle,
        refusals,
        is_done: strokes.len() == 0,
    })
}
