//! Hosts a public contest.
