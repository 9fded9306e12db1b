//! S6: what moves cost, so that a player can check it.

use crate::{
    model::{Board, Feature, Key, Keyed, Location, Path, PlaceId, Pricing, Step},
    rules::{Reach, SquareEntry, slope},
    view::View,
};

/// A line for each step: its terrain, line and slope under `left` pricing, and what it cost.
pub(crate) fn arithmetic(path: &Path, board: &Board) -> Vec<String> {
    let spent = [0].into_iter().chain(path.steps.iter().map(|step| step.spent));
    let line = |((from, before), step): ((PlaceId, i32), &Step)| {
        let [from_key, to_key] = [from, step.to].map(|place| board.setting.place_key(place));
        format!(
            "{from_key} to {to_key}: {}, costs {}; {} in all",
            grounds(board, from, step.to),
            step.spent - before,
            step.spent
        )
    };
    path.places().zip(spent).zip(&path.steps).map(line).collect()
}

fn grounds(board: &Board, from: PlaceId, to: PlaceId) -> String {
    let (setting, rules) = (&*board.setting, &board.setting.rules);
    let has =
        |feature| setting.map.border(from, to).is_some_and(|border| border.features.has(feature));
    let mut parts = match rules.pricing {
        Pricing::HalfSteps => {
            vec![format!("{} and {}", setting.terrain_key(from), setting.terrain_key(to))]
        }
        Pricing::Entered => vec![setting.terrain_key(to).to_string()],
        Pricing::Left => {
            let lines = [(Feature::Road, rules.road), (Feature::Rail, rules.rail)];
            let ground = match lines
                .into_iter()
                .filter(|&(line, _)| has(line))
                .min_by_key(|&(_, cost)| cost)
            {
                Some((line, cost)) => {
                    format!("{} by {} {cost}", setting.terrain_key(from), line.word())
                }
                None => format!("{} {}", setting.terrain_key(from), setting.terrain(from).cost),
            };
            let slope = match slope(setting, from, to) {
                0 => "level".to_owned(),
                climb @ 1.. => format!("uphill {climb:+}"),
                descent => format!("downhill {descent}"),
            };
            vec![ground, slope]
        }
    };
    let by_road = (rules.pricing == Pricing::HalfSteps).then_some(Feature::Road);
    let features =
        by_road.into_iter().chain([Feature::Pass, Feature::Ford]).filter(|&feature| has(feature));
    parts.extend(features.map(|feature| feature.word().to_owned()));
    parts.join(", ")
}

/// Everywhere that an army can go with the cost, each way of going cheapest first.
pub fn reach_lines(reach: &Reach, view: &View) -> Vec<(String, i32)> {
    let (board, places) = (view.board, &view.setting().map.places);
    if let Some(marches) = &reach.marches {
        let line = |(way, SquareEntry { at, spot }): (&Key, &SquareEntry)| {
            Some((
                format!(
                    "{way} to {}",
                    board.label_at(Location { place: places.find(at)?, spot: *spot })
                ),
                1,
            ))
        };
        return marches.iter().filter_map(line).collect();
    }
    let moves = reach
        .places
        .iter()
        .filter_map(|(key, &cost)| Some((board.label(places.find(key)?).to_owned(), cost)));
    let voyages = reach.barge.iter().flat_map(Keyed::iter);
    let voyages =
        voyages.map(|(village, &cost)| (format!("{} by barge", board.village_name(village)), cost));
    let mut lines = [Vec::from_iter(voyages), Vec::from_iter(moves)];
    lines.iter_mut().for_each(|lines| lines.sort_by_key(|&(_, cost)| cost));
    lines.concat()
}
