//! What every command shares: its options, the driver and its threads, and the replies to records.

pub mod command;
pub mod copies;
pub mod depth;
pub mod driver;
pub mod fields;
pub mod options;
pub mod order;
pub mod pipeline;
pub mod reply;
pub mod solutions;
pub mod standings;

pub use command::{Command, Plan};
pub use depth::Depth;
pub use fields::{Layout, ResultField, Table, Value};
pub use options::{
    Append, Attempts, Colour, Common, DifficultyParser, Machine, Presentation, Quiet, Selection,
};
pub use order::WhoseSteps;
pub use reply::{Replies, Reply};
