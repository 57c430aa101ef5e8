//! A public contest: its people, bots, ladder and final, around one SQLite database. It knows nothing of HTTP.
//!
//! [`open`] settles a [`Charter`] and gives a [`Contest`], whose methods are all that anyone can do to it. Where it
//! stands is its [`Life`]. Its own process runs no bot: trials, matches and replays go to workers, which are child
//! processes that call [`work`]. `docs/architecture.md` has the design, and `docs/hosting.md` is the organiser's manual.

mod charter;
mod contest;
mod downloads;
mod entering;
mod error;
mod finale;
mod forecast;
mod house;
mod ids;
mod ladder;
mod ledger;
mod life;
mod listing;
pub mod log;
mod name;
mod opening;
mod progress;
mod queue;
mod rulings;
mod screening;
mod settings;
mod store;
mod token;
mod worker;

pub use charter::Charter;
pub use contest::Contest;
pub use entering::{Upload, check_changeable};
pub use error::{Error, Result, StartError};
pub use finale::results_in;
pub use forecast::{Cost, Forecast};
pub use ids::{BotId, LadderNumber, PersonId, VersionId};
pub use life::{Life, Phase};
pub use listing::{Listing, Person, State};
pub use name::Name;
pub use opening::{Opened, Plan, open};
pub use progress::{Board, Progress, Verdict};
pub use queue::{Full, Queue, Ticket};
pub use rulings::Ruling;
pub use screening::MatchId;
pub use settings::{Limits, Settings, read_size};
pub use store::{LadderMatch, Store, Version};
pub use token::Token;
pub use worker::{Duty, Medium, Shown, WorkerCommand, work};
