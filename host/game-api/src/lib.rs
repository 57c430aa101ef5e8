//! What a game is written on. The same [`Game`] builds into the host or, with [`plugin!`], into a `.wasm` referee.
//!
//! ```
//! use arena_game_api::*;
//!
//! rules! { pub struct Rules {
//!     /// The highest number that may be called.
//!     top: i32 = 10,
//! } }
//! record! { pub struct Call { number: i32 } }
//!
//! /// Everyone calls a number, once. The highest wins.
//! struct Highest { top: i32, calls: Vec<i64>, over: bool }
//!
//! impl Game for Highest {
//!     type Rules = Rules;
//!     type View = One<i32>;
//!     type Action = Call;
//!
//!     fn about() -> About {
//!         About::new("highest", "Call the highest number.", 2..=8)
//!     }
//!     fn declare(_: &Rules, _seats: usize, view: &mut Declaration) -> Result<One<i32>, String> {
//!         Ok(view.shared().one("top", "The highest number that may be called."))
//!     }
//!     fn start(rules: &Rules, seats: usize, _: Random) -> Self {
//!         Highest { top: rules.top, calls: vec![0; seats], over: false }
//!     }
//!     fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
//!         acting.extend(Seat::all(self.calls.len()).filter(|_| !self.over));
//!         1
//!     }
//!     fn show(&mut self, top: &One<i32>, shared: &mut Page) {
//!         shared.set(*top, self.top);
//!     }
//!     fn apply(&mut self, replies: &[(Seat, Reply<Call>)], fouls: &mut Fouls) {
//!         for (seat, reply) in replies {
//!             match reply.action() {
//!                 Some(call) if call.number > self.top => fouls.call(*seat, "that is above the top"),
//!                 Some(call) => self.calls[seat.index()] = call.number.into(),
//!                 None => {}
//!             }
//!         }
//!         self.over = true;
//!     }
//!     fn outcome(&self) -> Vec<Placing> {
//!         Placing::by_score(&self.calls)
//!     }
//!     fn scene(&self, _viewer: Option<Seat>) -> Scene {
//!         Scene::new(100, 100)
//!     }
//! }
//!
//! let setup = rulebook::<Highest>().setup(&Default::default(), 2).unwrap();
//! assert_eq!(setup.schema().fields[0].name, "top");
//! ```

mod about;
mod broken;
mod game;
pub mod json;
pub mod plugin;
mod random;
mod referee;
pub mod replies;
mod rules;
pub mod scene;
pub mod schema;
mod units;
mod value;
mod view;

pub use about::{About, Budgets, RankBy};
pub use broken::Broken;
pub use game::{Fouls, Game, Placing, Reply};
pub use random::Random;
pub use referee::{Referee, Rulebook, Setup, Step, rulebook};
pub use rules::{RuleInfo, RuleValues, Rules};
pub use scene::Scene;
pub use schema::{Declaration, Schema};
pub use units::{FaultKind, Fuel, Seat};
pub use value::{Element, Value};
pub use view::{Array, Grid, List, One, Page, Views};

/// What the macros expand to. Not for direct use.
#[doc(hidden)]
pub mod internal {
    pub use crate::rules::read_rule;
    pub use crate::value::{joined_doc, snake_case};
    pub use serde_json::json;
}
