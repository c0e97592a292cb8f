//! Sudoku Explainer's way to solve: its order, its forcing chains, and the rating that they give.
//!
//! # Quirks that are copied on purpose
//!
//! A rating is only of use if it is the one that Sudoku Explainer gives. So these are as they are
//! there, though logic would allow more or find them odd:
//!
//! | Module | Quirk |
//! |---|---|
//! | `deadly` | A bivalue grave with several spare digits needs each in a unit where no other exit has it. |
//! | `aligned` | A triple needs two witnesses, and a cell of at most three digits that sees another. |
//! | `length` | The first and the last claim of an argument are free. |
//! | `simple`, `basis` | Ties go by kind, and then by where in the grid an argument starts. |
//! | `graph`, `trial` | Links are tried by cell, box, row and column, and a claim keeps its first proof, though a later one may be shorter. |
//! | `cycles` | A cycle removes nothing from its own cells, and a search passes each candidate once. |
//! | `multiple` | A choice is left out if its first cell has only two candidates. |
//! | `inner` | What counts as a blank is up to the position outside the trial. |
//! | `path` | The weak links of an inner cycle have parents too. |
//! | `finding` | The removals of one finding come in the order of a hash table. |
//! | `nested` | The parents of findings within findings add no length. |

pub mod basis;
pub mod chains;
pub mod finding;
pub mod forcing;
pub mod grade;
pub mod inner;
pub mod multiple;
pub mod nested;
mod order;
pub mod simple;
pub mod tier;
pub mod trial;
