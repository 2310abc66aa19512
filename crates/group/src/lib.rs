//! Permutation groups, the symmetries of hypergraphs, and Pólya counting. This crate knows no game.
//!
//! Points are numbered from 0. Only cycle notation, which people read and write, numbers them from 1.
//!
//! ```
//! use loshu_group::Hypergraph;
//!
//! let mut square = Hypergraph::new(4);
//! square.add_family([[0, 1], [1, 2], [2, 3], [3, 0]]);
//! assert_eq!(square.automorphisms().order().to_string(), "8");
//! ```

mod budget;
mod classes;
mod cycle_index;
mod cycle_type;
mod group;
mod hypergraph;
mod notation;
mod numbers;
mod permutation;
mod polya;

pub use budget::{Budget, Declined};
pub use cycle_index::{CycleIndex, Term};
pub use cycle_type::CycleType;
pub use group::Group;
pub use group::family::{Family, pair_index};
pub use hypergraph::Hypergraph;
pub use notation::NotationError;
pub use num_bigint::BigUint;
pub use permutation::{MAX_DEGREE, NotAPermutation, Permutation};
pub use polya::{Colors, Inventory, Palette, Renaming, Representatives, Working};
