//! The key to a map.

use std::{cell::Cell, collections::BTreeSet};

use askama::Template;
use kurbo::Point;
use turnpike_engine::{
    model::{Arm, Border, Feature, Fog, Footing, Pricing, Side, Spot, Village, Waters},
    view::View,
};

use super::{
    counters,
    stakes::Stakes,
    svg,
    terrain::{self, Look},
};
use crate::colours::{Colours, Palette};

/// The factions past this are named by the titles on the map.
const MOST_FACTIONS: usize = 40;
/// On a poster: the margin, the height of a row, and the width of an entry without its name.
const MARGIN: f64 = 20.0;
const ROW: f64 = 27.0;
const SIGN: f64 = 54.0;

#[derive(Template)]
#[template(path = "map/legend.html", whitespace = "minimize")]
struct Legend<'a> {
    factions: Vec<(&'a str, Colours)>,
    looks: Vec<Look>,
    /// The template's names for the signs in use.
    signs: BTreeSet<&'static str>,
    /// For the sample fort and counters.
    colours: Colours,
    /// That of a route on the map, since grey would hardly show on a river.
    route_colours: Colours,
    /// That of a poster. In a page, the browser sets the entries out.
    width: Option<f64>,
    /// Where a poster's next entry goes.
    pen: Cell<Point>,
}

impl Legend<'_> {
    fn uses(&self, sign: &str) -> bool {
        self.signs.contains(sign)
    }

    /// Places the next entry on a poster.
    fn next(&self, name: &str) -> String {
        let (mut at, length) = (self.pen.get(), SIGN + svg::width(name, 11.5));
        if self.width.is_some_and(|width| at.x + length > width - MARGIN) {
            at = Point::new(MARGIN, at.y + ROW);
        }
        self.pen.set(Point::new(at.x + length, at.y));
        svg::moved(at)
    }
}

/// An HTML list, of class `legend`, of the factions, terrains and signs on this reader's map.
pub fn legend(view: &View) -> String {
    of(view, None).to_string()
}

/// The same in SVG, for a poster so wide, and its height.
pub fn in_rows(view: &View, width: f64) -> (String, f64) {
    let legend = of(view, Some(width));
    (legend.to_string(), legend.pen.get().y + ROW)
}

fn of<'a>(view: &'a View, width: Option<f64>) -> Legend<'a> {
    let (setting, palette) = (view.setting(), Palette::of(view.setting()));
    let holders =
        view.board.places.iter().flat_map(|holding| [holding.owner, holding.fort]).flatten();
    let holders = holders.chain(view.board.villages.iter().map(|village| village.faction));
    let present: BTreeSet<_> =
        holders.chain(counters::known(view).map(|army| army.faction)).collect();
    let mut factions: Vec<_> = present.into_iter().collect();
    factions.sort_by_key(|&id| (Some(id) != view.faction, setting.factions[id].independent));
    factions.truncate(MOST_FACTIONS);
    Legend {
        factions: factions
            .into_iter()
            .map(|id| (setting.factions[id].name.as_str(), palette.get(id)))
            .collect(),
        looks: terrain::looks(
            setting,
            setting.map.places.ids().filter(|&place| setting.map.places[place].known),
        ),
        signs: signs(view),
        colours: Colours::neutral(),
        route_colours: view
            .routes
            .first()
            .map_or_else(Colours::neutral, |route| palette.get(route.faction)),
        width,
        pen: Cell::new(Point::new(MARGIN, ROW * 0.7)),
    }
}

fn signs(view: &View) -> BTreeSet<&'static str> {
    let (board, map) = (view.board, &view.setting().map);
    let mut signs = BTreeSet::new();
    let mut note = |sign, is_used: bool| signs.extend(is_used.then_some(sign));
    for (from, border) in map.all_borders() {
        for feature in border.features.iter() {
            let is_ice = feature == Feature::River && board.is_frozen(from, border.to);
            note(if is_ice { "frozen" } else { feature.word() }, true);
        }
        note("gate", map.places[from].shape.plane != map.places[border.to].shape.plane);
    }
    let has_slopes = view.setting().rules.pricing == Pricing::Left;
    note("slopes", has_slopes);
    let Stakes { sieges, goals } = Stakes::of(view);
    note("siege", !sieges.is_empty());
    note("goal", !goals.is_empty());
    note("unexplored", view.fog == Fog::Explored && view.faction.is_some());
    for (place, holding) in
        board.places.iter_enumerated().filter(|&(place, _)| map.places[place].known)
    {
        note("fort", holding.fort.is_some());
        note("height", has_slopes && map.places[place].elevation != 0);
        for spot in Spot::all().filter(|_| view.setting().is_tactical()) {
            let sign = match view.setting().tactical_map(place).at(spot) {
                Footing::Open => continue,
                Footing::River => "stream",
                Footing::Unfordable => "unfordable",
                Footing::Mountain => "range",
                Footing::Crossing => "crossing",
            };
            note(sign, true);
        }
        note("snow", holding.snow);
        note(
            if view.last_seen(place).is_some() { "remembered" } else { "unseen" },
            view.scene(place).is_none(),
        );
    }
    for village in &board.villages {
        note(if village.meeting_house { "meeting house" } else { "village" }, true);
    }
    for route in view.routes.iter() {
        note(route.status.word(), true);
    }
    if let Some(waters) = Waters::of(view.setting()) {
        let is_coast = |(from, border): (_, Border)| {
            view.setting().terrain(from).sea != view.setting().terrain(border.to).sea
        };
        let is_drawn = |hex| waters.grid.place(hex).is_some_and(|place| map.places[place].known);
        let is_on_edge = |side: &Side| side.banks().iter().any(|&(hex, _)| !is_drawn(hex));
        note("coast", map.all_borders().any(is_coast));
        note("river", waters.grid.rivers.iter().any(is_on_edge));
    }
    for army in counters::known(view) {
        army.arm.filter(|_| !army.fleet).into_iter().for_each(|arm| note(arm.word(), true));
        note("fleet", army.fleet);
        note("rounded", !army.exact);
        note("inside", army.inside);
        note("patrol", army.patrolling);
        note("hidden", army.hidden);
        note("hungry", army.hungry);
    }
    note("supply", view.faction.is_some() && view.setting().rules.supply.on);
    note("shuttle", view.armies.iter().any(|army| army.shuttle().is_some()));
    let is_market = |village: &Village| village.meeting_house && view.is_friend(village.faction);
    note("prices", view.setting().rules.market.on && board.villages.iter().any(is_market));
    signs
}
