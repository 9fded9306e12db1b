//! Matching what a cell says to the ids that a scenario has.

use std::collections::HashMap;

use turnpike_engine::{
    model::{Key, Keyed},
    scenario::{FactionSpec, limits::LONGEST_FACTION_ID},
    words::{as_id, excerpt, fold, nearest},
};

const MOST_WARNINGS: usize = 20;

/// The id that `find` knows, or else a new one. As typed comes first, since `as_id` makes `war_dog`
/// into another id.
pub fn meant(typed: &str, find: impl Fn(&str) -> Option<Key>) -> Key {
    let tidied = as_id(typed);
    find(typed).or_else(|| find(&tidied)).unwrap_or_else(|| tidied.into())
}

/// A scenario's factions, which go by their names too.
pub struct Factions<'s> {
    specs: &'s mut Keyed<FactionSpec>,
    by_id: HashMap<String, Key>,
    by_tidied_id: HashMap<String, Key>,
    by_name: HashMap<String, Key>,
    /// How many there were at first.
    known: usize,
}

impl<'s> Factions<'s> {
    pub fn of(specs: &'s mut Keyed<FactionSpec>) -> Self {
        // Backwards, so that the first of two alike wins.
        let all = || specs.0.iter().rev();
        Self {
            by_id: all().map(|(id, _)| (fold(id), id.clone())).collect(),
            by_tidied_id: all().map(|(id, _)| (as_id(id), id.clone())).collect(),
            by_name: all()
                .filter_map(|(id, spec)| Some((fold(spec.name.as_ref()?), id.clone())))
                .collect(),
            known: specs.0.len(),
            specs,
        }
    }

    pub fn find_or_add(&mut self, typed: &str) -> Key {
        let (folded, tidied) =
            (fold(typed), as_id(&String::from_iter(as_id(typed).chars().take(LONGEST_FACTION_ID))));
        let known = self
            .by_id
            .get(&folded)
            .or(self.by_name.get(&folded))
            .or(self.by_tidied_id.get(&tidied));
        known.cloned().unwrap_or_else(|| {
            let id = Key::from(&*tidied);
            self.specs.0.push((
                id.clone(),
                FactionSpec { name: name_of(typed, &id), ..FactionSpec::default() },
            ));
            self.by_tidied_id.insert(tidied, id.clone());
            id
        })
    }

    /// Of each that was added, since it may be only a slip for another.
    pub fn warnings(&self) -> Vec<String> {
        let warning = |index: usize| {
            let (id, earlier) =
                (&self.specs.0[index].0, self.specs.0[..index].iter().map(|(id, _)| &**id));
            let slip = nearest(id, earlier).map(|other| format!("; did you mean `{other}`?"));
            (self.known > 0 || slip.is_some())
                .then(|| format!("added the new faction `{id}`{}", slip.unwrap_or_default()))
        };
        (self.known..self.specs.0.len()).take(MOST_WARNINGS).filter_map(warning).collect()
    }
}

/// What was typed, if it says more than the id that was made of it.
pub fn name_of(typed: &str, id: &str) -> Option<String> {
    (typed != id && typed != id.to_uppercase()).then(|| excerpt(typed))
}
