//! Hosts a public contest.

pub mod http;
