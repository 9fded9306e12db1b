//! A list of routes, which can also be looked up by village.

use std::{
    ops::{Deref, DerefMut},
    sync::{Arc, OnceLock},
};

use foldhash::HashMap;

use super::{key::Key, route::Route};

#[derive(Clone, Debug, Default)]
pub struct Routes {
    all: Vec<Route>,
    /// Positions in the list. It is made once for every flotilla, and forgotten at any change.
    by_end: OnceLock<Arc<HashMap<Key, Vec<usize>>>>,
}

impl Routes {
    /// Those that end at a village, in order, each with the village at its other end.
    pub(crate) fn leaving(&self, village: &Key) -> impl Iterator<Item = (&Route, &Key)> {
        let by_end = self.by_end.get_or_init(|| {
            let mut by_end = HashMap::<_, Vec<_>>::default();
            for (position, route) in self.all.iter().enumerate() {
                for end in [&route.from, &route.to] {
                    by_end.entry(end.clone()).or_default().push(position);
                }
            }
            by_end.into()
        });
        let routes = by_end.get(village).into_iter().flatten().map(|&at| &self.all[at]);
        routes
            .map(move |route| (route, if route.from == *village { &route.to } else { &route.from }))
    }
}

impl From<Vec<Route>> for Routes {
    fn from(all: Vec<Route>) -> Self {
        Self { all, by_end: OnceLock::new() }
    }
}

impl From<Routes> for Vec<Route> {
    fn from(routes: Routes) -> Self {
        routes.all
    }
}

impl Deref for Routes {
    type Target = Vec<Route>;

    fn deref(&self) -> &Vec<Route> {
        &self.all
    }
}

impl DerefMut for Routes {
    fn deref_mut(&mut self) -> &mut Vec<Route> {
        self.by_end.take();
        &mut self.all
    }
}
