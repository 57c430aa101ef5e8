//! An error as the user meets it: what is wrong, what to do, and the exit status.

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Failure {
    pub message: String,
    pub help: Option<String>,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// A check or a run failed.
    Failed = 1,
    /// The usage or the input was bad.
    BadInput = 2,
}

impl Failure {
    pub fn input(message: impl ToString, help: impl Into<String>) -> Failure {
        Failure { message: message.to_string(), help: Some(help.into()), status: Status::BadInput }
    }

    pub fn failed(message: impl ToString) -> Failure {
        Failure { message: message.to_string(), help: None, status: Status::Failed }
    }

    pub fn with_help(self, help: impl Into<String>) -> Failure {
        Failure { help: Some(help.into()), ..self }
    }

    /// Says where it happened.
    pub fn within(self, place: impl std::fmt::Display) -> Failure {
        Failure { message: format!("{place}: {}", self.message), ..self }
    }
}
