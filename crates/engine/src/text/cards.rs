//! Each of a player's armies at a glance: what it has, and what it will do.

use super::{
    goods::{contents, turns},
    orders::intent_effect,
    phrases::troops_of,
    reasons::hindrance,
    receipt::Receipt,
};
use crate::{
    model::Key,
    orders::{Draft, Intent, Posting},
    view::View,
};

pub struct ArmyCard {
    pub id: Key,
    pub name: Option<Box<str>>,
    pub at: Key,
    pub place: String,
    pub troops: String,
    /// Its rations, its load and the like, each in a few words.
    pub notes: Vec<String>,
    /// P5: when it will starve, if it will.
    pub shortage: Option<String>,
    /// What it will do, as a sentence.
    pub order: String,
    /// A move or stance was accepted for it, or it has a standing order that it can go on with.
    pub has_orders: bool,
}

impl ArmyCard {
    /// As a draft's transfers leave them.
    pub fn all(draft: &Draft, receipt: &Receipt) -> Vec<Self> {
        let turns_left =
            receipt.supply.iter().filter_map(|told| Some((&told.facts.army, told.facts.turns?)));
        let turns_left = std::collections::BTreeMap::from_iter(turns_left);
        let card = |posting: Posting| {
            let shortage = turns_left.get(&posting.army.id).map(|&left| match left {
                0 => "Starves this turn".to_owned(),
                left => format!("Food for {}", turns(left)),
            });
            Self::of(posting, shortage, draft.view)
        };
        draft.postings().map(card).collect()
    }

    fn of(Posting { army, intent, line }: Posting, shortage: Option<String>, view: &View) -> Self {
        let (board, setting) = (view.board, view.setting());
        let goes_on = matches!(
            intent,
            Intent::March(_) | Intent::Patrol | Intent::Shuttle(..) | Intent::Work(_)
        );
        let deed = intent_effect(&intent, army, board);
        let eats = setting.rules.supply.on && army.appetite(setting) > 0;
        let load = army.is_carrier(setting).then(|| match army.cargo.is_empty() {
            true => format!("Load {} of {}", army.load(setting), army.capacity(setting)),
            false => format!(
                "Carries {}",
                contents(&setting.goods_spec(&army.cargo), army.cargo.total())
            ),
        });
        let notes = [
            view.is_besieged(army)
                .then_some("Besieged")
                .or(army.inside.then_some("In the fort"))
                .map(str::to_owned),
            army.hidden.then(|| "Hidden".to_owned()),
            (eats && shortage.is_none()).then(|| "Fed".to_owned()),
            load,
        ];
        Self {
            id: army.id.clone(),
            name: army.name.clone(),
            at: setting.place_key(army.at),
            place: board.label_at(army.location()).to_string(),
            troops: troops_of(
                army.commander_key(setting).as_ref(),
                &army.squad_specs(setting),
                setting,
            )
            .to_string(),
            notes: notes.into_iter().flatten().collect(),
            shortage,
            order: match &intent {
                _ if line.is_some() || goes_on => format!("It {deed}."),
                Intent::Fail { reason, .. } => {
                    format!("Its standing order must wait: {}.", hindrance(reason, setting))
                }
                _ => format!("No orders, so it {deed}."),
            },
            has_orders: line.is_some() || goes_on,
        }
    }
}
