//! Edits to treasuries and stores. Only their holder hears of one.

use super::Editor;
use crate::{
    model::{Depot, FactionId, Keyed},
    turn::Adjustment,
};

impl Editor<'_> {
    pub(super) fn set_treasury(
        &mut self,
        faction: &str,
        amount: u64,
    ) -> Result<Adjustment, String> {
        let faction = self.party(faction)?;
        let key = self.world.setting().factions.key(faction);
        self.scenario
            .factions
            .0
            .iter_mut()
            .filter(|(id, _)| id == key)
            .for_each(|(_, spec)| spec.treasury = amount);
        Ok(Adjustment::SetTreasury { faction, amount })
    }

    pub(super) fn set_store(
        &mut self,
        at: &str,
        of_the_fort: bool,
        goods: &Keyed<u64>,
    ) -> Result<Adjustment, String> {
        let (place, board) = (self.place(at)?, self.world.board());
        let suits =
            |(depot, _): &(Depot, FactionId)| !of_the_fort || matches!(depot, Depot::Fort(_));
        let what = if of_the_fort { "fort with a store" } else { "village or fort" };
        let (depot, holder) = board
            .depots_at(place)
            .find(suits)
            .ok_or_else(|| format!("{} has no {what}", board.label(place)))?;
        self.affected.insert(holder);
        let (key, goods) = (
            board.setting.place_key(place),
            Keyed::from_iter(goods.0.iter().filter(|(_, amount)| *amount > 0).cloned()),
        );
        let store = match &depot {
            Depot::Village(village) => self
                .scenario
                .villages
                .0
                .iter_mut()
                .find(|(id, _)| id == village)
                .map(|(_, spec)| &mut spec.goods),
            Depot::Fort(_) => self
                .scenario
                .places
                .0
                .iter_mut()
                .find(|(id, _)| *id == key)
                .map(|(_, spec)| &mut spec.goods),
        };
        store.into_iter().for_each(|store| *store = Some(goods.clone()));
        Ok(Adjustment::SetStore { depot, goods })
    }
}
