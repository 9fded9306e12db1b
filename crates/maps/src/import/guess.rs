//! Guessing what a name from another program means, by `config/terrain-words.toml`.

use std::sync::LazyLock;

use serde::Deserialize;
use turnpike_engine::{
    model::{Feature, Key},
    words::{as_id, nearest},
};

/// A shorter word must stand alone, or `sea` would be found in `seasonal`.
const SHORTEST_STEM: usize = 4;
/// A shorter one has too many neighbours for a slip to be told from another word.
const SHORTEST_MISSPELT: usize = 7;

#[derive(Deserialize)]
struct File {
    guesses: Vec<Guess>,
}

#[derive(Deserialize)]
struct Guess {
    words: String,
    with: Option<String>,
    means: Vec<Key>,
}

static GUESSES: LazyLock<Vec<Guess>> = LazyLock::new(|| {
    let file = toml::from_str::<File>(include_str!("../../../../config/terrain-words.toml"));
    file.expect("the tests of imports read it").guesses
});

/// What it may mean, the best first. With nothing in the list, it is the usual land.
pub fn guess(name: &str) -> Option<&'static [Key]> {
    let name = as_id(name);
    let own = Vec::from_iter(
        name.split('-').map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit())),
    );
    let is_form = |own: &str, word: &str| {
        own.strip_prefix(word)
            .is_some_and(|rest| word.len() >= SHORTEST_STEM || matches!(rest, "" | "s"))
    };
    let is_slip = |own: &str, word: &str| {
        own.len() >= SHORTEST_MISSPELT
            && own.chars().next() == word.chars().next()
            && nearest(own, [word]).is_some()
            && own.len().abs_diff(word.len()) == 1
    };
    let by = |matches: &dyn Fn(&str, &str) -> bool| {
        let has =
            |words: &str| words.split(' ').any(|word| own.iter().any(|own| matches(own, word)));
        GUESSES.iter().find(|guess| has(&guess.words) && guess.with.as_deref().is_none_or(has))
    };
    by(&is_form).or_else(|| by(&is_slip)).map(|guess| &guess.means[..])
}

/// The kind of line that a name suggests, such as a road for `trail`.
pub fn line_called(name: &str) -> Option<Feature> {
    guess(name)?.first()?.parse().ok()
}
