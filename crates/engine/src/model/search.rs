//! The one search for cheapest ways, whatever is searched: places, spots, water sides or villages.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, hash_map::Entry},
    hash::Hash,
};

use foldhash::{HashMap, HashMapExt};

/// Dijkstra's search, driven by its caller: take a node with [`Self::settle`], offer its
/// neighbours, and stop at will. The caller so keeps its own rules of cost, budget and goal.
pub struct Search<N> {
    /// Never read in its own order.
    ways: HashMap<N, Way<N>>,
    /// By rank, then cost, then the node's own order, so that every tie has one answer.
    frontier: BinaryHeap<Reverse<(i32, i32, N)>>,
}

#[derive(Clone, Copy)]
struct Way<N> {
    cost: i32,
    before: Option<N>,
}

impl<N: Copy + Ord + Hash> Search<N> {
    /// Room for so many nodes is made at once.
    const USUAL_SIZE: usize = 100;

    /// The starts cost nothing, and are settled first and in the order given.
    pub fn new(starts: impl IntoIterator<Item = N>) -> Self {
        let mut search = Self {
            ways: HashMap::with_capacity(Self::USUAL_SIZE),
            frontier: BinaryHeap::with_capacity(Self::USUAL_SIZE),
        };
        for (start, rank) in starts.into_iter().zip(i32::MIN..) {
            search.record(start, Way { cost: 0, before: None }, rank);
        }
        search
    }

    /// The next node, with its cost. No later offer can lower that.
    pub fn settle(&mut self) -> Option<(N, i32)> {
        loop {
            let Reverse((_, cost, node)) = self.frontier.pop()?;
            if self.cost(node) == Some(cost) {
                return Some((node, cost));
            }
        }
    }

    /// A way to a node, at a cost in all. Of ways that cost the same, the first offered stays.
    pub fn offer(&mut self, from: N, to: N, cost: i32) {
        self.offer_ranked(from, to, cost, cost);
    }

    /// Nodes are settled by rank. Steps may cost less than nothing, as long as none lowers the
    /// rank.
    pub fn offer_ranked(&mut self, from: N, to: N, cost: i32, rank: i32) {
        self.record(to, Way { cost, before: Some(from) }, rank);
    }

    /// A*, for steps that all cost something: `rest` is the least that it could cost to go on to
    /// the goal. That is reached sooner, and by the same way as with [`Self::offer`].
    pub fn offer_towards_a_goal(&mut self, (from, spent): (N, i32), to: N, cost: i32, rest: i32) {
        let way = Way { cost, before: Some(from) };
        if let Some(Way { cost: lowest, before: Some(rival) }) =
            self.record(to, way, cost.saturating_add(rest))
            && lowest == cost
            && (Some(spent), from) < (self.cost(rival), rival)
        {
            self.ways.insert(to, way);
        }
    }

    /// Of ways that cost the same, the one stays whose last node but one has the least `demerit`.
    pub fn offer_breaking_ties<K: Ord>(
        &mut self,
        from: N,
        to: N,
        cost: i32,
        demerit: impl Fn(N) -> K,
    ) {
        match self.ways.get_mut(&to) {
            Some(Way { cost: lowest, before: Some(rival) })
                if *lowest == cost && demerit(from) < demerit(*rival) =>
            {
                *rival = from;
            }
            _ => self.offer(from, to, cost),
        }
    }

    /// Breadth first: each neighbour is one step farther, and they are settled in the order of
    /// their finding.
    pub fn offer_steps(&mut self, from: N, neighbours: impl IntoIterator<Item = N>) {
        let steps = self.cost(from).unwrap_or(0) + 1;
        for next in neighbours {
            self.offer_ranked(from, next, steps, self.found().try_into().unwrap_or(i32::MAX));
        }
    }

    /// The lowest cost found so far.
    pub fn cost(&self, node: N) -> Option<i32> {
        self.ways.get(&node).map(|way| way.cost)
    }

    /// How many nodes have a way.
    pub fn found(&self) -> usize {
        self.ways.len()
    }

    /// Each node that has a way with its cost, in the nodes' own order.
    pub fn costs(&self) -> Vec<(N, i32)> {
        let mut costs = Vec::from_iter(self.ways.iter().map(|(&node, way)| (node, way.cost)));
        costs.sort_unstable();
        costs
    }

    /// From a node back to its start, each with the cost up to there. Empty if the node has no way.
    pub fn way_back(&self, node: N) -> impl Iterator<Item = (N, i32)> {
        let with_way = |node| Some((node, *self.ways.get(&node)?));
        std::iter::successors(with_way(node), move |(_, way)| with_way(way.before?))
            .map(|(node, way)| (node, way.cost))
    }

    /// Gives back the node's old way, if that is no dearer and so stays.
    fn record(&mut self, node: N, way: Way<N>, rank: i32) -> Option<Way<N>> {
        match self.ways.entry(node) {
            Entry::Occupied(old) if old.get().cost <= way.cost => return Some(*old.get()),
            entry => entry.insert_entry(way),
        };
        self.frontier.push(Reverse((rank, way.cost, node)));
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cheaper_way_replaces_one_found_earlier() {
        let edges = [('a', 'c', 9), ('a', 'b', 1), ('b', 'c', 2)];
        let (mut search, mut settled) = (Search::new(['a']), String::new());
        while let Some((here, spent)) = search.settle() {
            settled.push(here);
            for &(_, to, cost) in edges.iter().filter(|edge| edge.0 == here) {
                search.offer(here, to, spent + cost);
            }
        }
        assert_eq!(settled, "abc");
        assert_eq!(Vec::from_iter(search.way_back('c')), [('c', 3), ('b', 1), ('a', 0)]);
    }

    #[test]
    fn heading_for_the_goal_breaks_every_tie_as_the_plain_search_does() {
        const SIDE: i32 = 9;
        for seed in 0..300 {
            let mut dice = crate::model::Seed { text: "ties", turn: seed }.dice("map", &[]);
            let prices = [(); 81].map(|()| 2 + (dice.below(4) / 3) as i32);
            let [start, goal] = [(); 2].map(|()| dice.below(81) as i32);
            let steps = |a: i32, b: i32| (a % SIDE - b % SIDE).abs() + (a / SIDE - b / SIDE).abs();
            let way = |is_guided: bool| {
                let mut search = Search::new([start]);
                while let Some((here, spent)) = search.settle().filter(|&(at, _)| at != goal) {
                    for next in (0..SIDE * SIDE).filter(|&next| steps(here, next) == 1) {
                        let (cost, rest) = (spent + prices[next as usize], 2 * steps(next, goal));
                        match is_guided {
                            true => search.offer_towards_a_goal((here, spent), next, cost, rest),
                            false => search.offer(here, next, cost),
                        }
                    }
                }
                Vec::from_iter(search.way_back(goal))
            };
            assert_eq!(way(true), way(false), "seed {seed}");
        }
    }

    #[test]
    fn breadth_first_keeps_the_order_of_finding() {
        let (mut search, mut settled) = (Search::new([9, 1]), Vec::new());
        while let Some((here, _)) = search.settle() {
            settled.push(here);
            search.offer_steps(here, [here + 10].into_iter().filter(|&next| next < 20));
        }
        assert_eq!(settled, [9, 1, 19, 11]);
    }
}
