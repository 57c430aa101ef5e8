//! The replay viewer and the tournament report.
