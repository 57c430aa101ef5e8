//! The error of a referee, whether it is built in or a plugin.

/// The match cannot go on, and no bot is to blame.
#[derive(Clone, Debug, PartialEq)]
pub struct Broken(pub String);
