//! P, M: stores, prices and shuttles, as far as the reader knows them.

use turnpike_engine::{
    model::{Army, Depot, Goods, Village},
    rules::prices,
    text::goods_listed,
    view::View,
};

use super::{Canvas, svg};
use crate::colours::Colours;

/// A line beside a village: its class, its colour and its words.
pub type Tag = (&'static str, &'static str, String);

/// What a village makes, holds and pays.
#[derive(Default)]
pub struct Trade {
    pub makes: Option<String>,
    /// As `20 food and 5 timber`. Known only of one's own.
    pub store: Option<String>,
    /// As `iron 8, timber 2`. Known only of one's side.
    pub prices: Option<String>,
}

impl Trade {
    pub fn of(view: &View, village: &Village) -> Self {
        let setting = view.setting();
        let prices = view.is_friend(village.faction).then(|| prices(view.board, village));
        let price = |(ware, gold)| format!("{} {gold}", setting.good_key(ware));
        let prices = Vec::from_iter(prices.into_iter().flatten().map(price));
        Self {
            makes: village.makes(setting).map(|ware| setting.good_key(ware).to_owned()),
            store: store(view, &Depot::Village(village.id.clone())),
            prices: (!prices.is_empty()).then(|| prices.join(", ")),
        }
    }

    pub fn tags(&self) -> Vec<Tag> {
        let store = self.store.as_ref().map(|store| store.replace(" and ", ", "));
        let store = store.or_else(|| self.makes.clone()).map(|words| ("store", "#3d3122", words));
        let prices =
            self.prices.as_ref().map(|prices| ("prices", "#7a4a00", format!("pays {prices}")));
        store.into_iter().chain(prices).collect()
    }

    /// To end a title.
    pub fn in_words(&self) -> String {
        let parts = [("makes", &self.makes), ("has", &self.store), ("pays for", &self.prices)];
        parts
            .iter()
            .filter_map(|(verb, what)| Some(format!("; {verb} {}", what.as_ref()?)))
            .collect()
    }
}

/// What is in one of the reader's stores, where there are goods and it has any.
pub fn store(view: &View, depot: &Depot) -> Option<String> {
    let is_shown = |goods: &&Goods| view.setting().has_goods() && !goods.is_empty();
    view.stores.get(depot).filter(is_shown).map(|goods| goods_listed(goods, view.setting()))
}

/// M4: a line between the two ends.
pub struct ShuttleLine {
    pub line: String,
    pub title: String,
    pub colours: Colours,
}

pub fn shuttles(canvas: Canvas) -> Vec<ShuttleLine> {
    let line = |army: &Army| {
        let (shuttle, board) = (army.shuttle()?, canvas.view.board);
        let centre = |place| Some(canvas.layout.cells.get(&place)?.centre.at);
        let ends = [centre(shuttle.from)?, centre(shuttle.to)?];
        let [from, to] = [shuttle.from, shuttle.to].map(|end| board.label(end));
        let load = if shuttle.with_food { "food" } else { "wares" };
        canvas.shows(&ends).then(|| ShuttleLine {
            line: svg::line(&ends),
            title: format!("{} shuttles from {from} to {to} with {load}", army.id),
            colours: canvas.palette.get(army.faction),
        })
    };
    canvas.view.armies.iter().filter_map(line).collect()
}
