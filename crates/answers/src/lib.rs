//! One function for each question. It picks the engine, and returns an [`Answer`]: a serialisable value that
//! can give its sentence and its scene.
//!
//! The crate `loshu` re-exports all of this, and has the examples.

mod analyze;
mod answer;
mod arrays;
mod batch;
mod count;
mod figures;
mod games;
mod play;
mod pons;
mod proofs;
mod prospect;
mod scenes;
mod show;
mod solve;
mod study;
mod symmetry;
mod table;
mod tree;
mod worth;

pub use analyze::{Analyzed, MoveWorth, analyze};
pub use answer::{Answer, Status};
pub use arrays::{Boards, Encoding, Labelled, Labeller, Labels, Selection, classes, select, symmetries};
pub use batch::{Batch, BatchFormat, BatchItem, BatchSink};
pub use count::{Counted, TreeSize, count};
pub use figures::{Count, Fraction};
pub use games::{Games, games};
pub use loshu_search::Precision;
pub use loshu_table::{Building, Counting, Values};
pub use play::*;
pub use proofs::{Checked, Proved, check, merge_proofs, prove, split_proof};
pub use show::{LinesByPlayer, Shown, show};
pub use solve::{Solved, solve};
pub use study::Study;
pub use symmetry::*;
pub use table::{Exported, TableInfo, table_build, table_export, table_info, table_outcomes, table_rows};
pub use tree::{Keep, SearchTrace, Tree, TreeOptions, tree};
pub use worth::{Bounds, Ending, Finding};
