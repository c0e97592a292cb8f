//! What every candidate of a graph rules out, worked out for all of them at once.

use crate::logic::graph::{Graph, Vertex};

/// Level k has a row of bits for each vertex: the vertices that are false if it is true, by a chain
/// that forces at most k other candidates on the way.
pub struct Reach {
    /// The first vertex, if true, forces the second: one of its rivals has that for a partner.
    forces: Vec<(Vertex, Vertex)>,
    /// The words in a row.
    width: usize,
    levels: Vec<Vec<u64>>,
}

impl Reach {
    pub fn new(graph: &Graph) -> Self {
        let width = graph.vertices().len().div_ceil(64);
        let mut level = vec![0; width * graph.vertices().len()];
        let mut forces = Vec::with_capacity(1024);
        for vertex in graph.vertices() {
            for &rival in graph.rivals(vertex) {
                level[width * usize::from(vertex) + usize::from(rival / 64)] |= 1 << (rival % 64);
            }
            for (partner, _) in graph.partners(vertex) {
                forces.extend(graph.rivals(vertex).iter().map(|&rival| (rival, partner)));
            }
        }
        Self { forces, width, levels: vec![level] }
    }

    /// The number of the last level.
    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    /// Adds a level, unless it would be the same as the last.
    pub fn deepen(&mut self) -> bool {
        let last = &self.levels[self.depth()];
        let mut next = last.clone();
        for &(vertex, forced) in &self.forces {
            let row = &mut next[self.width * usize::from(vertex)..][..self.width];
            row.iter_mut()
                .zip(&last[self.width * usize::from(forced)..])
                .for_each(|(word, more)| *word |= more);
        }
        let has_grown = next != *last;
        self.levels.extend(has_grown.then_some(next));
        has_grown
    }

    fn row(&self, level: usize, vertex: Vertex) -> &[u64] {
        &self.levels[level.min(self.depth())][self.width * usize::from(vertex)..][..self.width]
    }

    pub fn rules_out(&self, level: usize, vertex: Vertex, other: Vertex) -> bool {
        self.row(level, vertex)[usize::from(other / 64)] >> (other % 64) & 1 == 1
    }

    /// Whether both vertices rule out the same one, forcing at most so many others between them.
    pub fn converge(&self, forced: usize, one: Vertex, other: Vertex) -> bool {
        (0..=forced).any(|level| {
            self.row(level, one).iter().zip(self.row(forced - level, other)).any(|(a, b)| a & b != 0)
        })
    }
}
