//! Each reader of what users send, as a function of some bytes that must neither panic nor be slow.
//!
//! The tests damage the seeds at random, and `scripts/fuzz` is guided by coverage.
#![allow(clippy::unwrap_used, reason = "a panic is how a fault is reported")]

mod maps;

use std::{fs, path::Path, sync::LazyLock};

use turnpike_engine::{
    model::{Rulings, World},
    scenario::{Format, Scenario},
    text::{self, Narrator, Receipt},
    turn::{Orders, resolve},
    view::View,
};
use turnpike_inbox::{Body, Circumstances, Mail, Phrases, Proof, judge};
use turnpike_maps::{Atlas, samples};

pub static SAMPLES: LazyLock<Vec<World>> = LazyLock::new(|| {
    let load = |toml: &str| Scenario::load(toml.as_bytes(), Format::Toml).unwrap().world;
    samples::ALL.iter().map(|sample| load(sample.toml)).collect()
});

#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Reader {
    /// The first byte chooses the sample that they are for.
    Orders,
    Mail,
    Scenarios,
    Archives,
    /// The first line is the file's name.
    Maps,
}

impl Reader {
    /// Good inputs, to start from.
    pub fn seeds(self) -> Vec<Vec<u8>> {
        match self {
            Self::Orders => (b'0'..)
                .take(SAMPLES.len())
                .flat_map(|sample| {
                    files("orders").map(move |(_, text)| [vec![sample], text].concat())
                })
                .collect(),
            Self::Mail => files("mail").map(|(_, mail)| mail).collect(),
            Self::Scenarios => SAMPLES
                .iter()
                .map(|world| Scenario::of(world).to_toml().unwrap().into_bytes())
                .collect(),
            Self::Archives => {
                vec![include_bytes!("../../turnpike/tests/fixtures/v1.turnpike.json").into()]
            }
            Self::Maps => {
                files("maps").map(|(name, map)| [(name + "\n").into(), map].concat()).collect()
            }
        }
    }

    pub fn read(self, bytes: &[u8]) {
        match self {
            Self::Orders => orders(bytes),
            Self::Mail => mail(bytes),
            Self::Scenarios => scenario(bytes),
            Self::Archives => drop(turnpike_server::verify(bytes, &mut drop)),
            Self::Maps => maps::import(bytes, &SAMPLES[0]),
        }
    }
}

/// Each one's name and contents, in order.
fn files(folder: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(folder));
    let mut files =
        Vec::from_iter(entries.unwrap().map(Result::unwrap).map(|entry| {
            (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
        }));
    files.sort();
    files.into_iter()
}

fn red(world: &World) -> View<'_> {
    View::for_reader(world, world.setting().factions.find("red"))
}

fn play(world: &World, orders: &Orders) {
    let outcome = resolve(world, orders, &Rulings::default(), "seed");
    Narrator::new(world, &outcome).report(world.setting().players().next()).text(&[]);
}

fn orders(bytes: &[u8]) {
    let Some((&sample, text)) = bytes.split_first() else { return };
    let world = &SAMPLES[usize::from(sample) % SAMPLES.len()];
    let (view, text) = (red(world), String::from_utf8_lossy(text));
    Receipt::for_orders(&view, &text).diagnostics("orders");
    play(world, &view.faction.map(|red| (red, text.into_owned())).into_iter().collect());
}

fn scenario(bytes: &[u8]) {
    if let Ok(valid) = Scenario::load(bytes, Format::Toml) {
        Atlas::of(valid.world.setting()).draw(&View::of_gm(&valid.world), &[]);
        play(&valid.world, &Orders::new());
    }
}

fn mail(bytes: &[u8]) {
    let view = &red(&SAMPLES[0]);
    let reported = &text::template(view);
    let body = Mail::parse(bytes).map(|_| Body::read(bytes, &Phrases::of(reported)));
    let Some(Ok(body)) = body else { return };
    body.talk();
    body.loose_orders(view);
    let circumstances = Circumstances {
        view,
        reported,
        on_file: Some("red-1 patrol"),
        older: &[],
        proof: Proof::Current,
        is_late: false,
        is_overtaken: false,
    };
    judge(&body, circumstances);
}
