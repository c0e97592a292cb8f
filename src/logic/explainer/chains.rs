//! Candidates as a graph of links, and the searches for chains along them.

mod cycles;
mod graph;
mod length;
mod path;
mod reach;
mod templates;
mod vertices;

pub use cycles::{Cycles, FEWEST_HOPS};
pub use graph::{ChoiceId, Claim, Edge, Graph, Side, Sides};
pub use length::Length;
pub use path::{Path, PathForm, TracedChain};
pub use reach::{AllowedLinks, Reach};
pub use templates::strays;
pub use vertices::{VERTICES, Vertex, Vertices, news_filter};
