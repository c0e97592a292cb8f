//! Results as text, and that text on its way to stdout and stderr.

pub mod book;
pub mod drawing;
pub mod format;
pub mod html;
pub mod json;
pub mod marked;
pub mod markup;
pub mod page;
pub mod pictures;
pub mod progress;
pub mod report;
pub mod stats;
pub mod steps;
