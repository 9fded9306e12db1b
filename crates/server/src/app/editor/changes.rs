//! Changing a world, unless somebody else has changed it first.

use serde_json::json;
use sqlx::PgConnection;
use turnpike_engine::{scenario::Scenario, view::View, words::excerpt};
use turnpike_maps::{Area, editor::Stroke, tidy_picture};

use super::keeping::{Origin, Written, no_world};
use crate::{
    app::{
        App,
        error::{Error, Result},
        gates::Gate,
        identity::Organiser,
        limits,
    },
    db::{self, pictures::Picture, steps::Content},
};

const LARGEST_STROKE: usize = 256 << 10;
/// Looking at a world prunes its history to well under this.
const MOST_STEPS: i64 = 5_000;
/// Where a picture goes on a map that has hardly a place yet.
const OPEN_SHEET: Area = Area { x: 0.0, y: 0.0, width: 1_500.0, height: 1_000.0 };

pub enum Change {
    /// As JSON.
    Stroke(String),
    Replace(Box<Scenario>, Origin),
    Undo,
    Redo,
    /// The scenario after an earlier step, as a new step.
    Restore(i64),
    /// An upload, or none to take the picture away.
    Picture(Option<Vec<u8>>),
    MovePicture(Area),
}

/// The revision that a change was made on, and what tells it from a repeat of itself.
pub struct Basis {
    pub revision: i32,
    pub stamp: String,
}

/// A change whose slow work is done, so that its world is locked only for a moment.
enum Ready {
    Stroke { json: String, summary: String },
    Replace(Written, Origin),
    Undo,
    Redo,
    Picture(Option<Picture>),
    MovePicture(Area),
}

impl App {
    /// Returns the new revision.
    pub async fn change_world(
        &self,
        organiser: &Organiser,
        id: i64,
        basis: Basis,
        change: Change,
    ) -> Result<i32> {
        let (owner, stamp) = (organiser.email.as_deref(), excerpt(&basis.stamp));
        self.count_against(&limits::EDITS_AN_ORGANISER, owner.unwrap_or_default()).await?;
        let change = self.made_ready(organiser, id, change).await?;
        let mut transaction = self.pool.begin().await?;
        let last = db::worlds::lock(&mut *transaction, owner, id).await?.ok_or_else(no_world)?;
        if last.revision - 1 == basis.revision && last.stamp.as_ref() == Some(&stamp) {
            return Ok(last.revision);
        }
        if last.revision != basis.revision {
            let reason = "This world was changed in another tab or browser, so your last change \
                was not made. You now see it as it is.";
            return Err(Error::Conflict(reason.to_owned()));
        }
        change.store(&mut transaction, id).await?;
        db::worlds::count_change(&mut *transaction, id, &stamp).await?;
        Ok(transaction.commit().await.map(|()| last.revision + 1)?)
    }

    async fn made_ready(&self, organiser: &Organiser, id: i64, change: Change) -> Result<Ready> {
        Ok(match change {
            Change::Stroke(json) if json.len() > LARGEST_STROKE => {
                return Err(Error::TooLarge(
                    "That stroke is too long. Draw it in pieces.".to_owned(),
                ));
            }
            Change::Stroke(json) => {
                let incomplete = |_| {
                    Error::invalid(
                        "that tool needs more to go on; fill in its fields, and name a place",
                    )
                };
                Ready::Stroke {
                    summary: serde_json::from_str::<Stroke>(&json).map_err(incomplete)?.summary(),
                    json,
                }
            }
            Change::Replace(scenario, origin) => {
                Ready::Replace(self.written(organiser, *scenario).await?, origin)
            }
            Change::Restore(step) => {
                let scenario = self.scenario_of(organiser, id, Some(step)).await?;
                Ready::Replace(
                    self.written(organiser, scenario).await?,
                    Origin::own("Went back to an earlier step"),
                )
            }
            Change::Picture(Some(upload)) => {
                Ready::Picture(Some(self.fitted(organiser, id, upload).await?))
            }
            Change::Picture(None) => Ready::Picture(None),
            Change::MovePicture(area) if area.is_sensible() => Ready::MovePicture(area),
            Change::MovePicture(_) => {
                return Err(Error::invalid("the picture can't be so small, or lie so far off"));
            }
            Change::Undo => Ready::Undo,
            Change::Redo => Ready::Redo,
        })
    }

    /// As wide as the map, and with its own proportions.
    async fn fitted(&self, organiser: &Organiser, id: i64, upload: Vec<u8>) -> Result<Picture> {
        self.count_against(
            &limits::PICTURES_AN_ORGANISER,
            organiser.email.as_deref().unwrap_or_default(),
        )
        .await?;
        let sheet = self.look_at_world(organiser, id, |sitting| {
            let Some((world, atlas)) =
                sitting.drawing().filter(|(world, _)| world.setting().map.places.ids().len() > 3)
            else {
                return Ok(None);
            };
            Ok(atlas
                .extents(&View::of_gm(world))
                .first()
                .map(|extent| extent.whole)
                .zip(atlas.scales().first().copied()))
        });
        let (sheet, scale) = sheet.await?.unwrap_or((OPEN_SHEET, 1.0));
        let (jpeg, shape) = self
            .run_after(vec![Gate::Posters], move || tidy_picture(&upload).map_err(Error::invalid))
            .await?;
        let [x, y, width] = [sheet.x, sheet.y, sheet.width].map(|length| (length / scale).round());
        Ok(Picture { jpeg, area: json!(Area { x, y, width, height: (width * shape).ceil() }) })
    }
}

impl Ready {
    async fn store(self, db: &mut PgConnection, world: i64) -> Result<()> {
        match self {
            Self::Stroke { .. } if db::steps::count(&mut *db, world).await? >= MOST_STEPS => {
                return Err(Error::Conflict(
                    "Too many strokes wait to be drawn. Reload the page.".to_owned(),
                ));
            }
            Self::Stroke { json, summary } => {
                db::steps::add(db, world, &excerpt(&summary), Content::Stroke(&json)).await?
            }
            Self::Replace(written, origin) => written.store(db, world, origin).await?,
            Self::Undo => db::steps::undo(db, world).await?,
            Self::Redo => db::steps::redo(db, world).await?,
            Self::Picture(picture) => {
                db::pictures::give_to_world(db, world, picture.as_ref()).await?
            }
            Self::MovePicture(area) => db::pictures::move_in_world(db, world, json!(area)).await?,
        }
        Ok(())
    }
}
