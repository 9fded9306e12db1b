//! Which of a crate's top-level modules may use which.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// Each may use only those before it.
const ENGINE_LAYERS: [&str; 10] =
    ["words", "model", "view", "rules", "orders", "turn", "report", "text", "scenario", "bot"];

/// The code of each top-level module, without comments or tests.
fn modules(source: &Path) -> BTreeMap<String, String> {
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    entries(source).iter().map(|path| (name(path), code(path, 1))).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn code(path: &Path, depth: usize) -> String {
    if path.is_dir() {
        return entries(path)
            .iter()
            .map(|inner| code(inner, depth + usize::from(!inner.ends_with("mod.rs"))))
            .collect();
    }
    if path.ends_with("tests.rs") {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text
        .lines()
        .take_while(|line| *line != "#[cfg(test)]")
        .filter(|line| !line.trim().starts_with("//"));
    String::from_iter(lines.flat_map(|line| [line, "\n"]))
        .replace(&"super::".repeat(depth), "crate::")
}

fn first_word(text: &str) -> &str {
    text.trim_start()
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .next()
        .unwrap()
}

/// The first name of each path that starts at the crate's root, as `a` and `c` in `crate::{a::b,
/// c}`.
fn names_from_the_root(code: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        names.insert(first_word(path));
        let mut depth = 0;
        for (at, letter) in path.char_indices().filter(|_| path.starts_with('{')) {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (letter, depth) {
                (_, 0) => break,
                ('{' | ',', 1) => drop(names.insert(first_word(&path[at + 1..]))),
                _ => {}
            }
        }
    }
    names
}

fn types_in(code: &str) -> impl Iterator<Item = &str> {
    ["struct ", "enum ", "type ", "const ", "fn "]
        .into_iter()
        .flat_map(|keyword| code.split(keyword).skip(1))
        .map(first_word)
}

/// For each module, the others that it uses, whether by their own paths or through the root.
fn uses(modules: &BTreeMap<String, String>) -> BTreeMap<&str, BTreeSet<&str>> {
    let home_of = |name: &str| {
        let defines =
            |(_, code): &(&String, &String)| types_in(code).any(|defined| defined == name);
        modules
            .get_key_value(name)
            .or_else(|| modules.iter().find(defines))
            .map(|(module, _)| module.as_str())
    };
    let used_by = |module: &str, code| {
        let names = names_from_the_root(code).into_iter().filter(|name| !name.is_empty());
        names.filter_map(home_of).filter(|&other| other != module).collect()
    };
    modules.iter().map(|(module, code)| (module.as_str(), used_by(module, code))).collect()
}

fn crates() -> Vec<PathBuf> {
    entries(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap())
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let (mut circles, mut imports) = (Vec::new(), 0);
    for folder in crates() {
        let modules = modules(&folder.join("src"));
        let mut left = uses(&modules);
        imports += left.values().map(BTreeSet::len).sum::<usize>();
        // A module that uses none of those left, or that none of them uses, is in no circle.
        while let Some(&free) = left.keys().find(|&module| {
            left[module].iter().all(|used| !left.contains_key(used))
                || left.values().all(|used| !used.contains(module))
        }) {
            left.remove(free);
        }
        circles.extend((!left.is_empty()).then(|| format!("{}: {left:?}", folder.display())));
    }
    assert!(imports > 50, "only {imports} imports were recognised");
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn each_layer_of_the_engine_uses_only_those_before_it() {
    let mut modules = modules(
        &crates().into_iter().find(|folder| folder.ends_with("engine")).unwrap().join("src"),
    );
    modules.remove("lib");
    let level = |layer| ENGINE_LAYERS.iter().position(|&known| known == layer).unwrap();
    for (layer, used) in uses(&modules) {
        assert!(used.iter().all(|&other| level(other) < level(layer)), "{layer} uses {used:?}");
        // A method needs no import, so one that a layer added to a lower one's type could be called
        // from below.
        let code = &modules[layer];
        let blocks =
            code.lines().filter(|line| line.starts_with("impl") && !line.contains(" for "));
        for block in blocks {
            let is_own = |name: &str| !name.is_empty() && block.contains(&format!(" {name}"));
            let vocabularies = code.lines().filter(|line| line.contains(", \"")).map(first_word);
            assert!(types_in(code).chain(vocabularies).any(is_own), "{layer} has `{block}`");
        }
    }
}
