//! libFuzzer's way in, for `scripts/fuzz`. It starts by putting the seeds in its corpus.
#![no_main]

use std::{env, fs, path::Path, sync::LazyLock};

use turnpike_fuzz::Reader;

static READER: LazyLock<Reader> =
    LazyLock::new(|| setting("READER").parse().expect("there is no such reader"));

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set; run scripts/fuzz"))
}

libfuzzer_sys::fuzz_target!(
    init: for (number, seed) in READER.seeds().into_iter().enumerate() {
        let file = Path::new(&setting("CORPUS")).join(format!("seed-{number}"));
        fs::write(file, seed).expect("can't write a seed");
    },
    |bytes: &[u8]| READER.read(bytes)
);
