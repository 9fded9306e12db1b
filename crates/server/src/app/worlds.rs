//! The worlds and maps that are kept ready. Neither ever changes, so no other server can make an
//! entry stale.

use std::{hash::Hash, sync::Arc};

use quick_cache::{
    DefaultHashBuilder, OptionsBuilder, Weighter,
    sync::{Cache, DefaultLifecycle},
};
use sqlx::PgExecutor;
use turnpike_engine::{
    model::World,
    scenario::{Opening, Snapshot},
};
use turnpike_maps::Atlas;

use super::{
    App,
    error::{Error, Result},
};
use crate::db::{self, turns::Position};

/// In bytes, for the worlds and again for the maps.
const ROOM: u64 = 192 << 20;
/// Rough sizes in memory.
const BYTES_A_STORED_BYTE: usize = 6;
const BYTES_A_DRAWN_PLACE: usize = 800;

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

pub(super) struct Worlds {
    worlds: Shelf<Position, World>,
    /// By the campaign's serial number.
    atlases: Shelf<i64, Atlas>,
}

impl Worlds {
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self { worlds: shelf()?, atlases: shelf()? })
    }

    pub fn atlas(&self, campaign: i64, world: &World) -> Arc<Atlas> {
        let bytes = world.setting().map.places.iter().len() * BYTES_A_DRAWN_PLACE;
        let make =
            || Ok::<_, std::convert::Infallible>((Arc::new(Atlas::of(world.setting())), bytes));
        let Ok((atlas, _)) = self.atlases.get_or_insert_with(&campaign, make);
        atlas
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
