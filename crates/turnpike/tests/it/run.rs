//! `run`.

use serde_json::{Value, json};

use crate::support::{Folder, assert_has};

fn raid() -> Folder {
    let folder = Folder::new();
    folder.write("orders/red.txt", "red-1 move to Eastbridge\n");
    folder
}

fn event(folder: &Folder, out: &str, kind: &str) -> Value {
    let events = folder.json(&format!("{out}/events.json"));
    events.as_array().unwrap().iter().find(|event| event["kind"] == kind).unwrap().clone()
}

#[test]
fn the_same_seed_gives_the_same_bytes() {
    let folder = raid();
    for (seed, out) in [("one", "a"), ("one", "b"), ("two", "c")] {
        folder.run(&format!("run raid.toml --orders orders --seed {seed} --out {out} --html"), 0);
    }
    for file in [
        "state.json",
        "events.json",
        "gm-report.txt",
        "reports/red.txt",
        "reports/blue.json",
        "reports/red.html",
    ] {
        assert_eq!(folder.read(&format!("a/{file}")), folder.read(&format!("b/{file}")));
    }
    assert_ne!(event(&folder, "a", "battle"), event(&folder, "c", "battle"));
}

#[test]
fn the_state_and_the_template_are_the_next_turn_s_input() {
    let folder = raid();
    folder.run("run raid.toml --orders orders --out one", 0);
    folder
        .write("orders/red.txt", folder.json("one/reports/red.json")["template"].as_str().unwrap());
    assert_eq!(folder.run("run one/state.json --orders orders --out two", 0).err, "");
    assert_eq!(folder.json("two/state.json")["turn"], 3);
    assert_has(&folder.read("two/reports/red.txt"), "ORDERS border-raid 3");
}

#[test]
fn a_refused_line_is_skipped_and_told_only_to_its_faction() {
    let folder = Folder::new();
    folder.write("orders/Red.TXT", "red-1 move to Oxley\r\nred-2 pirouette\r\n");
    folder.write("orders/bleu.txt", "blue-1 patrol\n");
    assert_has(
        &folder.run("run raid.toml --orders orders --out out", 0).err,
        "bleu.txt was not read",
    );
    assert_eq!(event(&folder, "out", "moved")["path"], json!(["3"]));
    assert_has(&folder.read("out/reports/red.txt"), "pirouette");
    assert!(!folder.read("out/reports/blue.json").contains("pirouette"));
}

#[test]
fn a_ruling_decides_its_battle() {
    let folder = raid();
    for winner in ["red", "blue"] {
        folder.write("rulings.toml", format!("battles = {{ 6 = {{ winner = '{winner}' }} }}"));
        folder.run("run raid.toml --orders orders --rulings rulings.toml --out out", 0);
        assert_eq!(event(&folder, "out", "battle")["winner"], winner);
    }
}

#[test]
fn refused_input_writes_nothing() {
    let folder = raid();
    folder.write("rulings.toml", "\nbattles = { 6 = { winner = 'green' } }");
    assert_has(
        &folder.run("run raid.toml --orders orders --rulings rulings.toml --out out", 1).err,
        "rulings.toml:2",
    );
    assert_has(
        &folder.run("run raid.toml --orders missing --out out", 1).err,
        "can't read the folder missing",
    );
    assert!(!folder.path("out").exists());
}

#[test]
fn a_simulation_says_what_each_side_traded_and_recruited() {
    let folder = Folder::new();
    folder.write("river.toml", include_str!("../../../../config/samples/river-trade.toml"));
    let printed = folder.run("simulate river.toml --games 1 --turns 5 --json", 0).out;
    let deeds = &serde_json::from_str::<Value>(&printed).unwrap()["deeds"];
    for (faction, deed) in [("red", "traded"), ("blue", "traded"), ("red", "recruited")] {
        assert!(deeds[faction][deed].as_u64() > Some(0), "{deeds}");
    }
}
