//! Deciding what each of a file's names means: by the GM's word, by the name itself, or by a guess.

use std::collections::BTreeMap;

use turnpike_engine::{
    model::{Edition, Feature, Key, Preset},
    scenario::preset_defaults,
    words::{as_id, excerpt, list, unknown},
};

use super::guess::guess;
use crate::landscape::Landscape;

/// What a cell with nothing in it is called, and the terrain that it gets unless it is given
/// another.
pub const EMPTY: &str = "empty";
pub const VOID: &str = "void";
pub const TOWN: &str = "town";
const NOTHING: &str = "nothing";
/// What a name can mean that leaves the ground under it as it is.
pub const LINES: [Feature; 3] = [Feature::Road, Feature::Rail, Feature::River];

/// What another program calls a kind of tile, cell or sign.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub key: String,
    /// More that the file says of it, such as its picture's name.
    pub hint: Option<String>,
    /// As a `data:` URL.
    pub picture: Option<String>,
    /// `None` until somebody says.
    pub meaning: Option<Key>,
    pub is_guess: bool,
    /// It stands on the ground, and so is never guessed to be ground itself.
    pub is_sign: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Legend {
    pub names: Vec<Name>,
    /// All that a name can mean: the terrains, and then what stands on them.
    pub meanings: Vec<Key>,
}

impl Legend {
    pub(super) fn of(
        mut names: Vec<Name>,
        preset: Preset,
        choices: &BTreeMap<String, String>,
    ) -> Result<Self, String> {
        let rules = preset_defaults(preset, Edition::Second).0;
        let sea = Some(Landscape::of(preset).sea).filter(|sea| !rules.terrain.contains_key(sea));
        let others = [VOID]
            .into_iter()
            .chain(LINES.map(Feature::word))
            .chain([TOWN, NOTHING])
            .map(Key::from);
        let meanings = Vec::from_iter(rules.terrain.into_keys().chain(sea).chain(others));
        let find = |word: &str| meanings.iter().find(|meaning| ***meaning == *label(word)).cloned();
        let given = choices
            .iter()
            .filter(|(_, choice)| !choice.is_empty())
            .map(|(name, choice)| (label(name), &**choice));
        let choices: BTreeMap<_, _> = [(EMPTY.to_owned(), VOID)].into_iter().chain(given).collect();
        for name in &mut names {
            let words = || [&name.key].into_iter().chain(&name.hint);
            name.meaning = match words().find_map(|word| choices.get(&label(word))) {
                Some(choice) => Some(find(choice).ok_or_else(|| {
                    unknown("terrain", choice, meanings.iter().map(|one| &**one))
                })?),
                None => find(&name.key),
            };
            if name.meaning.is_none() {
                let best = |means: &[Key]| {
                    means
                        .iter()
                        .find_map(|word| find(word))
                        .unwrap_or(rules.default_terrain.clone())
                };
                name.meaning = words().find_map(|word| guess(word)).map(best);
                if name.is_sign {
                    name.meaning.take_if(|meaning| is_terrain(meaning));
                }
                name.is_guess = name.meaning.is_some();
            }
        }
        Ok(Self { names, meanings })
    }

    /// Those that nothing could be made of.
    pub fn unknown(&self) -> Vec<&str> {
        self.names.iter().filter(|name| name.meaning.is_none()).map(|name| &*name.key).collect()
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let guess = |name: &Name| {
            let hint = name.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
            Some(format!("`{}`{hint} as {}", name.key, name.meaning.as_ref()?))
        };
        let guesses =
            Vec::from_iter(self.names.iter().filter(|name| name.is_guess).filter_map(guess));
        let unknown = Vec::from_iter(self.unknown().into_iter().map(|name| format!("`{name}`")));
        let lines =
            [("guessed", guesses), ("dropped, since nothing could be made of it,", unknown)];
        lines
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(what, names)| format!("{what} {}", list(&names, "and")))
    }
}

pub fn is_terrain(meaning: &str) -> bool {
    ![TOWN, NOTHING].contains(&meaning) && LINES.iter().all(|line| line.word() != meaning)
}

/// Letter case and spacing don't tell two names apart, but signs such as `^` and `~` do.
pub fn label(name: &str) -> String {
    let is_words = name.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter));
    excerpt(
        &Some(as_id(name))
            .filter(|id| is_words && !id.is_empty())
            .unwrap_or_else(|| name.trim().to_lowercase()),
    )
}
