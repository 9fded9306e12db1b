//! W2, W7: what makes an army a fleet. P1: what its vessels or its wagons carry.

use serde::{Deserialize, Serialize};

use super::{
    army::Army,
    catalog::UnitId,
    goods::{Depot, Good, Goods},
    key::Key,
    setting::Setting,
    unit::Trait,
};

pub(crate) const LARGEST_CARGO: u64 = 1_000_000_000_000;

impl Army {
    pub fn is_fleet(&self, setting: &Setting) -> bool {
        self.units(setting).any(|unit| unit.is_vessel())
    }

    /// W7: the first of its vessels that is not a barge.
    pub(crate) fn other_than_barge(&self, setting: &Setting) -> Option<UnitId> {
        let mut units = self.members().map(|(unit, _)| unit);
        units.find(|&unit| {
            setting.units[unit].is_vessel() && !setting.units[unit].traits.has(Trait::Barge)
        })
    }

    pub(crate) fn is_flotilla(&self, setting: &Setting) -> bool {
        self.is_fleet(setting) && self.other_than_barge(setting).is_none()
    }

    /// Whether it has vessels or wagons.
    pub fn is_carrier(&self, setting: &Setting) -> bool {
        self.units(setting).any(|unit| unit.is_carrier())
    }

    /// That of its vessels or, without any, of its wagons.
    pub fn capacity(&self, setting: &Setting) -> u64 {
        let is_fleet = self.is_fleet(setting);
        let carriers =
            self.members().filter(|&(unit, _)| setting.units[unit].is_vessel() == is_fleet);
        carriers
            .map(|(unit, count)| count * setting.units[unit].room())
            .fold(0, u64::saturating_add)
    }

    /// Its goods and, in a fleet, its passengers at 1 each.
    pub fn load(&self, setting: &Setting) -> u64 {
        let passengers = self.members().filter(|&(unit, _)| !setting.units[unit].is_vessel());
        let passengers =
            if self.is_fleet(setting) { passengers.map(|(_, count)| count).sum() } else { 0 };
        self.cargo.total().saturating_add(passengers)
    }

    /// How much more it could carry.
    pub(crate) fn room(&self, setting: &Setting) -> u64 {
        self.capacity(setting).min(LARGEST_CARGO).saturating_sub(self.load(setting))
    }

    pub(crate) fn can_carry(&self, good: Good, setting: &Setting) -> bool {
        !good.is_ware() || !setting.rules.market.wares_by_water || self.is_fleet(setting)
    }

    /// Loads as much as it can of some goods, and returns that.
    pub(crate) fn load_from(&mut self, goods: &mut Goods, setting: &Setting) -> Goods {
        let loaded = goods.take(self.room(setting), |good| self.can_carry(good, setting));
        self.cargo.add_all(&loaded);
        loaded
    }

    /// Takes out the goods that it can't carry, or has no room for.
    pub(crate) fn shed(&mut self, setting: &Setting) -> Goods {
        let mut cargo = std::mem::take(&mut self.cargo);
        let mut shed = cargo.take(u64::MAX, |good| !self.can_carry(good, setting));
        self.cargo = cargo;
        shed.add_all(&self.cargo.take(self.excess(setting), |_| true));
        shed
    }

    pub(crate) fn is_overloaded(&self, setting: &Setting) -> bool {
        self.is_fleet(setting) && self.excess(setting) > 0
    }

    /// How much more it has aboard than fits.
    pub(crate) fn excess(&self, setting: &Setting) -> u64 {
        self.load(setting).saturating_sub(self.capacity(setting))
    }
}

/// Where some of an army's cargo went, or came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum CargoMoved {
    Loaded {
        village: Key,
    },
    Unloaded {
        village: Key,
    },
    Given {
        to: Key,
    },
    Dumped,
    LoadedAtFort {
        at: Key,
    },
    UnloadedAtFort {
        at: Key,
    },
    /// M6: from a beaten army.
    Plundered {
        from: Key,
    },
}

impl CargoMoved {
    pub(crate) fn loaded(depot: &Depot, setting: &Setting) -> Self {
        match depot {
            Depot::Village(id) => Self::Loaded { village: id.clone() },
            &Depot::Fort(place) => Self::LoadedAtFort { at: setting.place_key(place) },
        }
    }

    pub(crate) fn unloaded(depot: &Depot, setting: &Setting) -> Self {
        match depot {
            Depot::Village(id) => Self::Unloaded { village: id.clone() },
            &Depot::Fort(place) => Self::UnloadedAtFort { at: setting.place_key(place) },
        }
    }
}
