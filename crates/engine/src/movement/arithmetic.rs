//! S6: a path's cost, step by step, so that a player can check it.

use super::{Path, pricing::slope};
use crate::{PlaceId, board::Board, map::Feature, rules::Pricing};

impl Path {
    /// A line for each step: its terrain, line and slope under `left` pricing, and what it cost.
    pub(crate) fn arithmetic(&self, board: &Board) -> Vec<String> {
        let spent = [0].into_iter().chain(self.steps.iter().map(|step| step.spent));
        let line = |((from, before), step): ((PlaceId, i32), &super::Step)| {
            let [from_key, to_key] = [from, step.to].map(|place| board.setting.place_key(place));
            format!(
                "{from_key} to {to_key}: {}, costs {}; {} in all",
                grounds(board, from, step.to),
                step.spent - before,
                step.spent
            )
        };
        self.places().zip(spent).zip(&self.steps).map(line).collect()
    }
}

fn grounds(board: &Board, from: PlaceId, to: PlaceId) -> String {
    let (setting, rules) = (&*board.setting, &board.setting.rules);
    let has = |feature| setting.map.border(from, to).is_some_and(|border| border.features.has(feature));
    let mut parts = match rules.pricing {
        Pricing::HalfSteps => vec![format!("{} and {}", setting.terrain_key(from), setting.terrain_key(to))],
        Pricing::Entered => vec![setting.terrain_key(to).to_string()],
        Pricing::Left => {
            let lines = [(Feature::Road, rules.road), (Feature::Rail, rules.rail)];
            let ground = match lines.into_iter().filter(|&(line, _)| has(line)).min_by_key(|&(_, cost)| cost) {
                Some((line, cost)) => format!("{} by {} {cost}", setting.terrain_key(from), line.word()),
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
    let features = by_road.into_iter().chain([Feature::Pass, Feature::Ford]).filter(|&feature| has(feature));
    parts.extend(features.map(|feature| feature.word().to_owned()));
    parts.join(", ")
}
