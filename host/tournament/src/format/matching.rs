//! A maximum matching of a general graph that can be narrowed one pair at a time, by Edmonds's blossom algorithm
//! ("Paths, Trees, and Flowers", 1965). Libraries compute a matching afresh, and a Swiss round asks for thousands.

use std::collections::VecDeque;

pub struct Matching<Edge> {
    /// Whether two vertices may be paired.
    has_edge: Edge,
    /// By vertex.
    mates: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

/// The alternating tree that grows from one vertex without a mate. Its lists are by vertex.
struct Tree {
    /// The vertex from which an odd one was reached. Going round a blossom makes its even vertices odd too.
    parents: Vec<Option<usize>>,
    /// The base of the blossom that it has been shrunk into, or else itself.
    bases: Vec<usize>,
    is_even: Vec<bool>,
    to_visit: VecDeque<usize>,
}

impl<Edge: Fn(usize, usize) -> bool> Matching<Edge> {
    pub fn new(vertices: usize, has_edge: Edge) -> Matching<Edge> {
        let mut matching = Matching { has_edge, mates: vec![None; vertices], is_taken: vec![false; vertices] };
        for vertex in 0..vertices {
            matching.find_mate(vertex);
        }
        matching
    }

    /// Takes two vertices out as a pair, if some maximum matching of those that are left pairs them.
    pub fn take_pair(&mut self, a: usize, b: usize) -> bool {
        if self.is_taken[b] || !(self.has_edge)(a, b) {
            return false;
        }
        let jilted = [a, b].map(|vertex| self.mates[vertex].filter(|mate| ![a, b].contains(mate)));
        jilted.iter().flatten().for_each(|&mate| self.mates[mate] = None);
        (self.is_taken[a], self.is_taken[b]) = (true, true);
        // If two pairs were broken to make this one, another must be found.
        let [Some(first), Some(second)] = jilted else { return true };
        if self.find_mate(first) || self.find_mate(second) {
            return true;
        }
        (self.mates[first], self.mates[second]) = (Some(a), Some(b));
        (self.is_taken[a], self.is_taken[b]) = (false, false);
        false
    }

    pub fn is_taken(&self, vertex: usize) -> bool {
        self.is_taken[vertex]
    }

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        (0..self.mates.len())
            .filter(move |&other| other != vertex && !self.is_taken[other] && (self.has_edge)(vertex, other))
    }

    /// Gives `root` a mate if it has none and that can be done without leaving anyone else without one.
    fn find_mate(&mut self, root: usize) -> bool {
        if self.mates[root].is_some() {
            return false;
        }
        let Some((mut end, parents)) = self.augmenting_path(root) else { return false };
        while let Some(parent) = parents[end] {
            let next = self.mates[parent];
            (self.mates[end], self.mates[parent]) = (Some(parent), Some(end));
            let Some(next) = next else { break };
            end = next;
        }
        true
    }

    /// The far end of one, and the parents that lead back to `root`.
    fn augmenting_path(&self, root: usize) -> Option<(usize, Vec<Option<usize>>)> {
        let vertices = self.mates.len();
        let mut tree = Tree {
            parents: vec![None; vertices],
            bases: (0..vertices).collect(),
            is_even: vec![false; vertices],
            to_visit: VecDeque::new(),
        };
        tree.make_even(root);
        while let Some(vertex) = tree.to_visit.pop_front() {
            // Looking for a free neighbour first spares a dense graph all its blossoms.
            if let Some(free) = self.neighbours(vertex).find(|&other| other != root && self.mates[other].is_none()) {
                tree.parents[free] = Some(vertex);
                return Some((free, tree.parents));
            }
            for other in self.neighbours(vertex) {
                if tree.bases[vertex] == tree.bases[other] || self.mates[vertex] == Some(other) {
                    continue;
                }
                if tree.is_even[other] {
                    self.shrink(&mut tree, vertex, other);
                } else if let (None, Some(mate)) = (tree.parents[other], self.mates[other]) {
                    tree.parents[other] = Some(vertex);
                    tree.make_even(mate);
                }
            }
        }
        None
    }

    /// An edge between two even vertices closes a cycle of odd length, all of which counts as even from now on.
    fn shrink(&self, tree: &mut Tree, a: usize, b: usize) {
        let bases_to_root = |vertex: usize| {
            std::iter::successors(Some(tree.bases[vertex]), |&base| Some(tree.bases[tree.parents[self.mates[base]?]?]))
        };
        let above_a: Vec<_> = bases_to_root(a).collect();
        let Some(base) = bases_to_root(b).find(|base| above_a.contains(base)) else { return };
        let mut in_blossom = vec![false; self.mates.len()];
        for (mut vertex, mut across) in [(a, b), (b, a)] {
            while tree.bases[vertex] != base
                && let Some((mate, next)) = self.mates[vertex].and_then(|mate| Some((mate, tree.parents[mate]?)))
            {
                (in_blossom[tree.bases[vertex]], in_blossom[tree.bases[mate]]) = (true, true);
                tree.parents[vertex] = Some(across);
                (vertex, across) = (next, mate);
            }
        }
        for vertex in 0..self.mates.len() {
            if in_blossom[tree.bases[vertex]] {
                tree.bases[vertex] = base;
                tree.make_even(vertex);
            }
        }
    }
}

impl Tree {
    fn make_even(&mut self, vertex: usize) {
        if !std::mem::replace(&mut self.is_even[vertex], true) {
            self.to_visit.push_back(vertex);
        }
    }
}
