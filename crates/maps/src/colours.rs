//! How factions are told apart: by a colour, and by an emblem for readers who can't rely on colour.

use kurbo::Vec2;
use turnpike_engine::model::{FactionId, Setting};

/// A faction with one of these ids gets that colour. The first few are the easiest to tell apart.
pub(crate) const COLOURS: &[(&str, &str)] = &[
    ("red", "#c0392b"),
    ("blue", "#2458b3"),
    ("green", "#1e7d3e"),
    ("gold", "#e2a50f"),
    ("purple", "#7d3ca8"),
    ("teal", "#0b8f94"),
    ("orange", "#e8701a"),
    ("pink", "#e05fa0"),
    ("black", "#2b2b30"),
    ("brown", "#7a4a24"),
    ("lime", "#8fc31f"),
    ("azure", "#45aef0"),
    ("maroon", "#7b1632"),
    ("navy", "#182a66"),
    ("olive", "#6b7016"),
    ("violet", "#a784e8"),
    ("yellow", "#f2dc2e"),
    ("white", "#f7f7f2"),
];
const NEUTRAL: &str = "#9a9486";

/// Paths that fit a circle of radius 5 about the origin.
const EMBLEMS: &[&str] = &[
    "M0-4.6 4.4 3.4H-4.4Z",
    "M-3.8 0a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0-7.6 0",
    "M0-5 4 0 0 5-4 0Z",
    "M0-5 1.3-1.6 4.8-1.5 2 .7 3 4.1 0 2.2-3 4.1-2 .7-4.8-1.5-1.3-1.6Z",
    "M-1.4-4.4h2.8v3h3v2.8h-3v3h-2.8v-3h-3v-2.8h3Z",
    "M-3.4-3.4h6.8v6.8h-6.8Z",
    "M2.6-3.8a4.4 4.4 0 1 0 0 7.6a4.2 4.2 0 0 1 0-7.6",
    "M0-4 4.4.5v3.5L0-.4-4.4 4V.5Z",
    "M-3.6-4h7.2L.8 0l2.8 4h-7.2L-.8 0Z",
    "M-4-3.4h8v2.5h-8ZM-4 .9h8v2.5h-8Z",
    "M-4.4 3.4V-3l2.4 2.6L0-4l2 3.6L4.4-3v6.4Z",
    "M1.8-5-3.4.8H-.4L-1.8 5 3.4-.8H.4Z",
    "M0 4.4C-8-1.5-2.5-6 0-2 2.5-6 8-1.5 0 4.4",
];
const NO_EMBLEM: &str = "";

#[derive(Clone, Debug)]
pub(crate) struct Colours {
    pub colour: String,
    /// Black or white, whichever can be read on the colour.
    pub ink: &'static str,
    pub emblem: &'static str,
}

impl Colours {
    pub fn neutral() -> Self {
        Self::new(NEUTRAL.to_owned(), NO_EMBLEM)
    }

    fn new(colour: String, emblem: &'static str) -> Self {
        let [red, green, blue] = channels(&colour);
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        Self { colour, ink: if luma > 145.0 { "#1f1a14" } else { "#ffffff" }, emblem }
    }
}

pub(crate) struct Palette(Vec<Colours>);

impl Palette {
    pub fn of(setting: &Setting) -> Self {
        let factions = &setting.factions;
        let is_clear =
            |colour: &str, taken: &[&str]| !taken.iter().any(|other| are_alike(colour, other));
        let given =
            Vec::from_iter(factions.iter().filter_map(|(_, faction)| faction.colour.as_deref()));
        let chosen = |id: FactionId| {
            let by_name =
                COLOURS.iter().find(|(word, _)| factions.key(id).eq_ignore_ascii_case(word));
            let by_name = by_name
                .map(|&(_, colour)| colour)
                .filter(|colour| !factions[id].independent && is_clear(colour, &given));
            factions[id].colour.as_deref().or(by_name)
        };
        let taken: Vec<_> = factions.ids().filter_map(chosen).collect();
        let free = COLOURS.iter().filter(|(_, colour)| is_clear(colour, &taken));
        let mut spare = free.map(|&(_, colour)| colour.to_owned()).chain((0..).map(invented));
        let mut emblems = EMBLEMS.iter().copied().cycle();
        let colours = |id| match (chosen(id).map(str::to_owned), factions[id].independent) {
            (None, true) => Colours::neutral(),
            (colour, _) => Colours::new(
                colour.or_else(|| spare.next()).unwrap_or_default(),
                emblems.next().unwrap_or(NO_EMBLEM),
            ),
        };
        Self(factions.ids().map(colours).collect())
    }

    pub fn get(&self, faction: FactionId) -> Colours {
        self.0.get(faction.index()).cloned().unwrap_or_else(Colours::neutral)
    }
}

/// A faction's colour as `#rrggbb`: the scenario's choice, or else one that no other player has.
pub fn colour(setting: &Setting, faction: FactionId) -> String {
    Palette::of(setting).get(faction).colour
}

/// Whether they are hard to tell apart on a counter. The eye is keenest for green.
pub(crate) fn are_alike(one: &str, other: &str) -> bool {
    const LEAST_DISTANCE: f64 = 70.0;
    let gaps = channels(one).into_iter().zip(channels(other)).map(|(a, b)| (a - b).powi(2));
    gaps.zip([3.0, 4.0, 2.0]).map(|(gap, weight)| gap * weight).sum::<f64>().sqrt() < LEAST_DISTANCE
}

fn channels(colour: &str) -> [f64; 3] {
    let [_, channels @ ..] =
        u32::from_str_radix(colour.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
    channels.map(f64::from)
}

/// Steps round the colour wheel by the golden angle, which never comes back to where it has been.
fn invented(number: u32) -> String {
    let (hue, brightness) = (f64::from(number) * 137.508, 90.0 + f64::from(number * 23 % 71));
    let channel =
        |offset: f64| (brightness + 85.0 * Vec2::from_angle((hue + offset).to_radians()).x) as u8;
    format!("#{:02x}{:02x}{:02x}", channel(0.0), channel(120.0), channel(240.0))
}
