//! Results as text, and that text on its way to stdout and stderr.

pub mod book;
pub mod candidates;
pub mod csv;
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
pub mod partial;
pub mod pictures;
pub mod progress;
pub mod prose;
pub mod reply;
pub mod report;
pub mod spelling;
pub mod stats;
pub mod stdio;
pub mod steps;
pub mod table;
pub mod value;

pub use echo::{Echo, Filter};
pub use format::{Answer, Frame, GridFormat, Style};
pub use marked::Marked;
pub use page::{Buffer, Exit, Output, Page, Totals};
pub use progress::Progress;
pub use prose::{Detail, Prose};
pub use reply::Reply;
pub use stats::Summary;
pub use table::{DerivedFormat, Table, TableFormat};
pub use value::Value;
