//! The scenarios that come with Turnpike.

use turnpike_engine::model::Edition;

#[derive(Debug)]
pub struct Sample {
    pub id: &'static str,
    pub toml: &'static str,
    /// Kept for the programs that were written against it. A later sample has none.
    first_edition: Option<&'static str>,
}

impl Sample {
    pub fn in_edition(&self, edition: Edition) -> &'static str {
        match edition {
            Edition::First => self.first_edition.unwrap_or(self.toml),
            Edition::Second => self.toml,
        }
    }
}

macro_rules! sample {
    ($id:literal) => {
        Sample {
            id: $id,
            toml: include_str!(concat!("../../../config/samples/", $id, ".toml")),
            first_edition: Some(include_str!(concat!(
                "../../../config/first-edition/",
                $id,
                ".toml"
            ))),
        }
    };
}

/// The one to begin with comes first.
pub const ALL: &[Sample] = &[
    sample!("border-raid"),
    sample!("four-crowns"),
    sample!("river-trade"),
    sample!("iron-road"),
    sample!("river-line"),
    Sample {
        id: "two-roads",
        toml: include_str!("../../../config/samples/two-roads.toml"),
        first_edition: None,
    },
];
