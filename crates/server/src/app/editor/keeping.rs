//! Listing, making, copying and deleting worlds.

use sqlx::PgConnection;
use turnpike_engine::{scenario::Scenario, words::excerpt};

use crate::{
    app::{
        App,
        campaigns::Source,
        error::{Error, Result},
        identity::Organiser,
        limits,
    },
    db::{self, pictures::Picture, steps::Content, worlds::KeptWorld},
};

const HOST_S_WORLDS: usize = 1_000;

impl App {
    pub async fn kept_worlds(&self, organiser: &Organiser) -> Result<Vec<KeptWorld>> {
        Ok(db::worlds::list(&self.pool, organiser.email.as_deref(), None).await?)
    }

    pub async fn kept_world(&self, organiser: &Organiser, id: i64) -> Result<KeptWorld> {
        db::worlds::list(&self.pool, organiser.email.as_deref(), Some(id))
            .await?
            .pop()
            .ok_or_else(no_world)
    }

    pub async fn keep_world(
        &self,
        organiser: &Organiser,
        scenario: Scenario,
        origin: Origin,
    ) -> Result<i64> {
        self.keep_with(organiser, scenario, origin, None).await
    }

    pub async fn copy_world(&self, organiser: &Organiser, id: i64) -> Result<i64> {
        let (mut scenario, picture) = self.scenario_and_picture(organiser, id).await?;
        scenario.name = excerpt(&format!("Copy of {}", scenario.name));
        self.keep_with(organiser, scenario, Origin::own("Copied another world"), picture).await
    }

    /// Campaigns that were made from it have their own copy.
    pub async fn delete_world(&self, organiser: &Organiser, id: i64) -> Result<()> {
        Ok(db::worlds::delete(&self.pool, self.kept_world(organiser, id).await?.id).await?)
    }

    /// To make a campaign from.
    pub async fn source_of(&self, organiser: &Organiser, id: i64) -> Result<Source> {
        let (scenario, picture) = self.scenario_and_picture(organiser, id).await?;
        Ok(Source::Drawn { scenario: scenario.into(), picture })
    }

    async fn scenario_and_picture(
        &self,
        organiser: &Organiser,
        id: i64,
    ) -> Result<(Scenario, Option<Picture>)> {
        let scenario = self.scenario_of(organiser, id, None).await?;
        Ok((scenario, db::pictures::of_world(&self.pool, id).await?))
    }

    async fn keep_with(
        &self,
        organiser: &Organiser,
        scenario: Scenario,
        origin: Origin,
        picture: Option<Picture>,
    ) -> Result<i64> {
        let owner = organiser.email.as_deref();
        self.count_against(&limits::EDITS_AN_ORGANISER, owner.unwrap_or_default()).await?;
        let written = self.written(organiser, scenario).await?;
        let mut transaction = self.pool.begin().await?;
        let most = match owner {
            Some(email) => {
                db::organisers::lock(&mut transaction, email)
                    .await?
                    .ok_or(Error::Unauthenticated)?
                    .most_worlds as usize
            }
            None => HOST_S_WORLDS,
        };
        if db::worlds::list(&mut *transaction, owner, None).await?.len() >= most {
            return Err(Error::Conflict(format!(
                "You may keep {most} worlds. Delete one, or ask the host for more."
            )));
        }
        let id = db::worlds::insert(&mut *transaction, owner).await?;
        written.store(&mut transaction, id, origin).await?;
        db::pictures::give_to_world(&mut *transaction, id, picture.as_ref()).await?;
        Ok(transaction.commit().await.map(|()| id)?)
    }

    pub(super) async fn written(
        &self,
        organiser: &Organiser,
        scenario: Scenario,
    ) -> Result<Written> {
        self.heavy_for_organiser(organiser, move || {
            Ok(Written { name: excerpt(&scenario.name), json: serde_json::to_string(&scenario)? })
        })
        .await
    }
}

/// Where a whole scenario came from.
pub struct Origin {
    summary: String,
    is_stock: bool,
}

impl Origin {
    /// It is somebody's work.
    pub fn own(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), is_stock: false }
    }

    /// It can be had again for the asking.
    pub fn stock(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), is_stock: true }
    }
}

/// A scenario, ready to be stored.
pub(super) struct Written {
    name: String,
    json: String,
}

impl Written {
    pub async fn store(&self, db: &mut PgConnection, world: i64, origin: Origin) -> Result<()> {
        let content = Content::Scenario { json: &self.json, is_stock: origin.is_stock };
        db::steps::add(&mut *db, world, &excerpt(&origin.summary), content).await?;
        db::worlds::rename(&mut *db, world, &self.name).await?;
        Ok(db::steps::prune(db, world).await?)
    }
}

/// The same whether it doesn't exist or is somebody else's.
pub(super) fn no_world() -> Error {
    Error::NotFound("There is no such world among yours.".to_owned())
}
