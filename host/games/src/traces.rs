//! Recorded games of the original contests, for conformance tests.

use serde::de::DeserializeOwned;
use std::path::PathBuf;

/// Reads `GAME.traces.jsonl` from the folder in `ARENA_TRACES`, or else from this crate's `traces/`.
pub fn read<T: DeserializeOwned>(game: &str) -> Vec<T> {
    let crate_folder = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    // Cargo runs a test in its crate's folder, but a relative path was typed in the workspace's.
    let folder = std::env::var_os("ARENA_TRACES")
        .map_or(crate_folder.join("traces"), |set| crate_folder.join("../..").join(set));
    let path = folder.join(format!("{game}.traces.jsonl"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|why| panic!("{}: {why}", path.display()));
    let traces: Vec<T> = serde_json::Deserializer::from_str(&text).into_iter().map(Result::unwrap).collect();
    assert!(!traces.is_empty(), "{} holds no traces", path.display());
    traces
}
