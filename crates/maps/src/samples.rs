//! The scenarios that come with Turnpike.

#[derive(Debug)]
pub struct Sample {
    pub id: &'static str,
    pub toml: &'static str,
}

/// The one to begin with comes first.
pub const ALL: &[Sample] = &[
    Sample { id: "border-raid", toml: include_str!("../../../config/samples/border-raid.toml") },
    Sample { id: "four-crowns", toml: include_str!("../../../config/samples/four-crowns.toml") },
    Sample { id: "river-trade", toml: include_str!("../../../config/samples/river-trade.toml") },
    Sample { id: "iron-road", toml: include_str!("../../../config/samples/iron-road.toml") },
    Sample { id: "river-line", toml: include_str!("../../../config/samples/river-line.toml") },
];
