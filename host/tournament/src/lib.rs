//! From a tournament file to its standings.
