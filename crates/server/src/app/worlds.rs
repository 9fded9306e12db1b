//! The worlds, maps, pictures and ways that are kept ready. None ever changes, so no other server
//! can make an entry stale.

use std::{convert::Infallible, hash::Hash, sync::Arc};

use futures_util::TryFutureExt;
use quick_cache::{
    DefaultHashBuilder, OptionsBuilder, Weighter,
    sync::{Cache, DefaultLifecycle},
};
use serde::Deserialize;
use sqlx::{PgExecutor, PgPool};
use turnpike_engine::{
    model::{FactionId, World},
    scenario::{Opening, Scenario, Snapshot},
    view::KnownWays,
};
use turnpike_maps::{Area, Atlas, editor::Inspection};

use super::{
    App,
    error::{Error, Result},
};
use crate::db::{self, campaigns::Campaign, pictures::Picture, turns::Position, worlds::KeptWorld};

/// In bytes, for each kind.
const ROOM: u64 = 192 << 20;
/// Rough sizes in memory.
const BYTES_A_STORED_BYTE: usize = 6;
const BYTES_AN_ENTRY: usize = 1_000;
const BYTES_A_DRAWN_PLACE: usize = 800;
const BYTES_A_DRAFTED_PLACE: usize = 4_000;

/// Each entry is kept with its size.
type Shelf<K, V> = Cache<K, (Arc<V>, usize), BySize>;

#[derive(Clone)]
struct BySize;

impl<K, V> Weighter<K, (V, usize)> for BySize {
    /// One that is larger than the room has most of it, rather than be made again for each request.
    fn weight(&self, _: &K, &(_, bytes): &(V, usize)) -> u64 {
        (bytes as u64).clamp(1, ROOM * 3 / 4)
    }
}

/// A world in the editor, with its faults.
pub struct Checked {
    pub scenario: Scenario,
    pub inspection: Inspection,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    /// By its serial number.
    Campaign(i64),
    /// By its id and the revision of its picture.
    Draft(i64, i32),
}

pub(super) struct Worlds {
    worlds: Shelf<Position, World>,
    /// By their steps.
    drafts: Shelf<i64, Checked>,
    /// A draft's also goes by the shape of its map.
    atlases: Shelf<(Owner, u64), Atlas>,
    pictures: Shelf<Owner, Option<Picture>>,
    ways: Shelf<(Position, FactionId), KnownWays>,
}

impl Worlds {
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self {
            worlds: shelf()?,
            drafts: shelf()?,
            atlases: shelf()?,
            pictures: shelf()?,
            ways: shelf()?,
        })
    }

    pub fn with_known_ways<T>(
        &self,
        whose: Option<(Position, FactionId)>,
        look: impl FnOnce(Option<&KnownWays>) -> T,
    ) -> T {
        let Some(whose) = whose else { return look(None) };
        let none = || Ok::<_, Infallible>((Arc::default(), BYTES_AN_ENTRY));
        let Ok((ways, _)) = self.ways.get_or_insert_with(&whose, none);
        let seen = look(Some(&ways));
        // They have grown, so they are weighed again.
        let bytes = BYTES_AN_ENTRY + ways.bytes();
        self.ways.insert(whose, (ways, bytes));
        seen
    }

    pub fn atlas(&self, campaign: i64, world: &World, picture: &Option<Picture>) -> Arc<Atlas> {
        self.atlas_by((Owner::Campaign(campaign), 0), world, picture)
    }

    pub fn atlas_of_draft(
        &self,
        kept: &KeptWorld,
        world: &World,
        picture: &Option<Picture>,
    ) -> Arc<Atlas> {
        self.atlas_by(
            (Owner::Draft(kept.id, kept.picture_revision), Atlas::fingerprint(world.setting())),
            world,
            picture,
        )
    }

    fn atlas_by(&self, key: (Owner, u64), world: &World, picture: &Option<Picture>) -> Arc<Atlas> {
        let make = || {
            let (mut atlas, mut bytes) = (
                Atlas::of(world.setting()),
                world.setting().map.places.ids().len() * BYTES_A_DRAWN_PLACE,
            );
            if let Some(Picture { jpeg, area }) = picture
                && let Ok(area) = Area::deserialize(area)
            {
                (atlas, bytes) =
                    (atlas.over(jpeg.clone(), area), bytes + jpeg.len() * BYTES_A_STORED_BYTE);
            }
            Ok::<_, Infallible>((Arc::new(atlas), bytes))
        };
        let Ok((atlas, _)) = self.atlases.get_or_insert_with(&key, make);
        atlas
    }

    pub async fn picture(&self, db: &PgPool, campaign: &Campaign) -> Result<Arc<Option<Picture>>> {
        self.picture_by(
            Owner::Campaign(campaign.serial),
            db::pictures::of_campaign(db, &campaign.id),
        )
        .await
    }

    pub async fn picture_of_draft(
        &self,
        db: &PgPool,
        kept: &KeptWorld,
    ) -> Result<Arc<Option<Picture>>> {
        self.picture_by(
            Owner::Draft(kept.id, kept.picture_revision),
            db::pictures::of_world(db, kept.id),
        )
        .await
    }

    async fn picture_by(
        &self,
        owner: Owner,
        load: impl Future<Output = sqlx::Result<Option<Picture>>>,
    ) -> Result<Arc<Option<Picture>>> {
        let weighed = load.map_ok(|picture| {
            let bytes = picture.as_ref().map_or(BYTES_AN_ENTRY, |picture| picture.jpeg.len());
            (Arc::new(picture), bytes)
        });
        Ok(self.pictures.get_or_insert_async(&owner, weighed).await?.0)
    }

    pub async fn checked(
        &self,
        step: i64,
        check: impl Future<Output = Result<Checked>>,
    ) -> Result<Arc<Checked>> {
        let weighed = check.map_ok(|checked| {
            let cells: usize = checked.scenario.map.rows.iter().map(String::len).sum();
            let bytes = (cells + checked.scenario.places.0.len() + checked.scenario.armies.0.len())
                * BYTES_A_DRAFTED_PLACE;
            (Arc::new(checked), bytes)
        });
        Ok(self.drafts.get_or_insert_async(&step, weighed).await?.0)
    }
}

/// In one shard, since an entry must fit in its shard's part of the room.
fn shelf<K: Eq + Hash, V>() -> anyhow::Result<Shelf<K, V>> {
    let options = OptionsBuilder::new()
        .shards(1)
        .estimated_items_capacity(256)
        .weight_capacity(ROOM)
        .build()?;
    Ok(Cache::with_options(
        options,
        BySize,
        DefaultHashBuilder::default(),
        DefaultLifecycle::default(),
    ))
}

impl App {
    /// The world as a turn found it. A caller in a transaction lends its connection, so as not to
    /// wait for a second.
    pub(super) async fn world(
        &self,
        db: impl PgExecutor<'_>,
        turn: Position,
    ) -> Result<Arc<World>> {
        let load = async {
            let edited =
                || Error::Conflict("The GM has just changed the position. Try again.".to_owned());
            let stored = db::turns::world(db, turn).await?.ok_or_else(edited)?;
            self.heavy(move || {
                let world = restored(&stored.scenario, &stored.snapshot)?;
                Ok((
                    Arc::new(world),
                    (stored.scenario.len() + stored.snapshot.len()) * BYTES_A_STORED_BYTE,
                ))
            })
            .await
        };
        Ok(self.worlds.worlds.get_or_insert_async(&turn, load).await?.0)
    }
}

pub(super) fn restored(opening: &str, snapshot: &str) -> Result<World> {
    Ok(Snapshot::from_json(snapshot)?.restore(Opening::from_json(opening)?)?)
}
