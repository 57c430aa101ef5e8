//! A contest's site and API: a thin layer that turns requests into calls on a [`Contest`](arena_contest::Contest), and
//! its answers and errors into pages, JSON and statuses. `docs/api.md` describes the routes.
//!
//! Every route answers a page at its path and JSON under `/api`, from one handler and one value, so the two cannot come
//! to differ in what they let out.

mod account;
mod bots;
mod finale;
mod gate;
mod ladder;
mod layout;
mod markdown;
mod matches;
mod organiser;
mod refusal;
mod routes;
mod rules;
mod server;
mod settings;
mod site;
mod status;
mod upload;
mod visit;

pub use routes::routes;
pub use server::{Error, Plan, Server};
