//! What every candidate of a graph rules out, worked out for all of them at once.

use crate::lanes::ones;
use crate::logic::graph::{Graph, Vertex};

/// A bit for each of 256 vertices.
type Bitmap = [u64; 4];

/// Level k says for each vertex which others are false if it is true, by a chain that forces at
/// most k candidates on the way.
pub struct Reach {
    /// The first vertex, if true, forces the second: one of its rivals has that for a partner.
    forces: Vec<(Vertex, Vertex)>,
    vertices: usize,
    /// A row for each vertex, and as many again for each further 256 that they could rule out.
    levels: Vec<Vec<Bitmap>>,
}

impl Reach {
    pub fn new(graph: &Graph) -> Self {
        let vertices = graph.vertices().len();
        let mut level = vec![[0; 4]; vertices.div_ceil(256) * vertices];
        let mut forces = Vec::with_capacity(8 * vertices);
        for vertex in graph.vertices() {
            let (page, word, bit) = locate(vertex);
            for &rival in graph.rivals(vertex) {
                level[page * vertices + usize::from(rival)][word] |= bit;
            }
            for &(partner, _) in graph.partners(vertex) {
                forces.extend(graph.rivals(vertex).iter().map(|&rival| (rival, partner)));
            }
        }
        Self { forces, vertices, levels: vec![level] }
    }

    /// The number of the last level.
    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    /// Adds a level, unless it would be the same as the last.
    pub fn deepen(&mut self) -> bool {
        let last = &self.levels[self.depth()];
        let mut next = last.clone();
        for (next, last) in next.chunks_mut(self.vertices.max(1)).zip(last.chunks(self.vertices.max(1))) {
            for &(vertex, forced) in &self.forces {
                let (row, more) = (&mut next[usize::from(vertex)], last[usize::from(forced)]);
                *row = std::array::from_fn(|word| row[word] | more[word]);
            }
        }
        let has_grown = next != *last;
        self.levels.extend(has_grown.then_some(next));
        has_grown
    }

    pub fn rules_out(&self, level: usize, vertex: Vertex, other: Vertex) -> bool {
        let (page, word, bit) = locate(other);
        self.row(level, page, vertex)[word] & bit != 0
    }

    /// Whether both vertices rule out the same one, forcing at most so many candidates in all.
    pub fn converge(&self, forced: usize, one: Vertex, other: Vertex) -> bool {
        let meet =
            |level, page| both(self.row(level, page, one), self.row(forced - level, page, other)) != [0; 4];
        self.pages().any(|page| (0..=forced).fold(false, |any, level| any | meet(level, page)))
    }

    /// The fewest candidates that must be forced in all, for each vertex to rule out the same one.
    pub fn fewest_to_converge(&self, vertices: &[Vertex]) -> Option<usize> {
        let forced =
            |vertex, other| (0..self.depth()).filter(|&level| !self.rules_out(level, vertex, other)).count();
        let mut fewest = None;
        for page in self.pages() {
            let shared = vertices
                .iter()
                .fold([u64::MAX; 4], |row, &vertex| both(row, self.row(self.depth(), page, vertex)));
            for (word, bits) in shared.into_iter().enumerate() {
                let others = ones(bits).map(|bit| (256 * page + 64 * word + bit) as Vertex);
                fewest = others
                    .map(|other| vertices.iter().map(|&vertex| forced(vertex, other)).sum())
                    .chain(fewest)
                    .min();
            }
        }
        fewest
    }

    fn pages(&self) -> std::ops::Range<usize> {
        0..self.vertices.div_ceil(256)
    }

    /// Levels beyond the last are taken to be like it.
    fn row(&self, level: usize, page: usize, vertex: Vertex) -> Bitmap {
        self.levels[level.min(self.depth())][page * self.vertices + usize::from(vertex)]
    }
}

/// The page, the word of a row and the bit that stand for a vertex.
fn locate(vertex: Vertex) -> (usize, usize, u64) {
    (usize::from(vertex / 256), usize::from(vertex / 64 % 4), 1 << (vertex % 64))
}

fn both(one: Bitmap, other: Bitmap) -> Bitmap {
    std::array::from_fn(|word| one[word] & other[word])
}
