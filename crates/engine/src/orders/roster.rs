//! A faction's armies and stores, as the lines read so far have left them.

use std::collections::BTreeMap;

use super::{
    checked::{Done, Effect},
    families::Gift,
    names::{Hints, NameRefusal},
    remarks::Objection,
    tokens::{Token, span, typed},
};
use crate::{
    model::{
        Army, CargoMoved, EngineVersion, FactionId, Few, Goods, Key, Location, Muster, Squad,
        Stores, UnitId,
    },
    view::View,
    words::{Directory, excerpt, fold_name, nearest},
};

/// Few enough to list in a message.
const FEW_ARMIES: usize = 8;

#[derive(Clone)]
pub(super) struct Roster<'v> {
    pub view: &'v View<'v>,
    pub engine: EngineVersion,
    /// An army keeps its position, even once it is empty.
    pub armies: Vec<Army>,
    pub stores: Stores,
    pub muster: Muster,
    pub handovers: Vec<Handover>,
    /// M5: each gift of troops is a new army if the ally can't take it.
    pub troops_given: usize,
    hints: Hints,
    directory: Directory<usize>,
    /// By each name that an army has had in this turn.
    names: BTreeMap<String, usize>,
}

/// Something that an army does before anybody moves.
#[derive(Clone, Debug)]
pub enum Handover {
    /// G9: `detached` when `to` is a new army.
    Troops {
        army: Key,
        to: Key,
        troops: Vec<(UnitId, u64)>,
        detached: bool,
    },
    Cargo {
        army: Key,
        goods: Goods,
        moved: CargoMoved,
    },
    /// L2: they go home.
    Disbanded {
        army: Key,
        commander: Option<UnitId>,
        squads: Few<Squad>,
    },
    /// M3: the wares stay aboard until the market has shared out its demand.
    Sale {
        army: Key,
        market: Key,
        wares: Goods,
    },
    Gift {
        army: Key,
        ally: FactionId,
        gift: Box<Gift>,
    },
    /// B9: for every squad, or for those of one unit type.
    Formation {
        army: Key,
        unit: Option<UnitId>,
        skirmish: bool,
    },
    Name {
        army: Key,
        name: Box<str>,
    },
    /// R9: for this turn.
    Refuge {
        army: Key,
        at: Location,
    },
}

impl Handover {
    pub fn army(&self) -> &Key {
        match self {
            Self::Troops { army, .. }
            | Self::Cargo { army, .. }
            | Self::Disbanded { army, .. }
            | Self::Sale { army, .. }
            | Self::Gift { army, .. }
            | Self::Formation { army, .. }
            | Self::Name { army, .. }
            | Self::Refuge { army, .. } => army,
        }
    }
}

impl<'v> Roster<'v> {
    pub fn new(view: &'v View<'v>, hints: Hints, engine: EngineVersion) -> Self {
        Self {
            view,
            engine,
            armies: view.armies.to_vec(),
            stores: view.stores.clone(),
            muster: view.muster,
            handovers: Vec::new(),
            troops_given: 0,
            hints,
            names: view
                .armies
                .iter()
                .enumerate()
                .filter_map(|(index, army)| Some((fold_name(army.name.as_deref()?), index)))
                .collect(),
            directory: view
                .armies
                .iter()
                .enumerate()
                .map(|(index, army)| (&*army.id, index))
                .collect(),
        }
    }

    pub fn has(&self, word: &Token) -> bool {
        self.directory.find(word.text).is_some()
    }

    pub fn find(&self, words: &[Token]) -> Result<usize, Objection> {
        let typed = typed(words);
        self.directory
            .find(&typed)
            .or_else(|| self.names.get(&fold_name(&typed)).copied())
            .ok_or_else(|| self.no_such_army(words))
    }

    /// Reserves a name for the army in a position, unless another goes by it. Returns that one's
    /// id.
    pub fn claim_name(&mut self, name: &str, index: usize) -> Option<Key> {
        let name = fold_name(name);
        let is_so_called =
            |army: &&Army| army.name.as_deref().map(fold_name).as_ref() == Some(&name);
        let present = self.directory.find(&name).or_else(|| self.names.get(&name).copied());
        let other = present.filter(|&other| other != index).map(|other| &self.armies[other]);
        let other = other.or_else(|| self.view.reinforcements.iter().copied().find(is_so_called));
        let other = other.map(|army| army.id.clone());
        if other.is_none() {
            self.names.insert(name, index);
        }
        other
    }

    pub fn no_such_army(&self, words: &[Token]) -> Objection {
        let (name, ids) = (typed(words), self.armies.iter().map(|army| &army.id));
        let (own, nearest) = match ids.len() {
            1..=FEW_ARMIES => (ids.cloned().collect(), None),
            _ => (
                Vec::new(),
                nearest(&name, self.hints.among(ids.map(Key::as_ref))).map(str::to_owned),
            ),
        };
        Objection::new(
            span(words),
            NameRefusal::UnknownArmy { typed: excerpt(&name), nearest, own },
        )
    }

    /// Puts an army in its position, or at the end if it is new.
    pub fn put(&mut self, index: usize, army: Army) {
        match self.armies.get_mut(index) {
            Some(old) => *old = army,
            None => {
                self.directory.insert(&army.id, self.armies.len());
                self.armies.push(army);
            }
        }
    }

    /// C1: whether so many more armies would be within the cap.
    pub fn has_room_for(&self, more: usize) -> bool {
        let cap = usize::from(self.view.setting().rules.economy.army_cap);
        let more = more + self.troops_given;
        self.armies.len() + more <= cap
            || self.armies.iter().filter(|army| !army.is_empty()).count() + more <= cap
    }

    /// Notes a handover for the turn, and gives it back as its line's effect.
    pub fn record(&mut self, handover: Handover) -> Done {
        self.handovers.push(handover.clone());
        Effect::Handover(handover).into()
    }
}
