//! Gives the libraries' errors their advice and exit statuses. Each match names every variant, so a new error does not
//! compile until it has both.

mod file;
mod hosting;
mod library;
mod play;
mod tournament;
