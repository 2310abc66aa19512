//! Permutation groups, automorphisms of hypergraphs, cycle indices and Pólya counting.
