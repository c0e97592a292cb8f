//! Results as text, and that text on its way to stdout and stderr.

pub mod book;
pub mod candidates;
pub mod drawing;
pub mod echo;
pub mod format;
pub mod html;
pub mod illustration;
pub mod json;
pub mod lesson;
pub mod marked;
pub mod markup;
pub mod page;
pub mod pictures;
pub mod progress;
pub mod prose;
pub mod report;
pub mod spelling;
pub mod stats;
pub mod stdio;
pub mod steps;

pub use echo::{Echo, Filter};
pub use format::{Answer, Format, Frame, Style};
pub use marked::Marked;
pub use page::{Exit, Page, Totals, Warned};
pub use progress::Progress;
pub use prose::{Detail, Prose};
pub use stats::{Read, Stats, Statuses, Summary, Tally};
