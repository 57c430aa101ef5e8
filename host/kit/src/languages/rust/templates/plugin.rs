//! $NAME, a game for the arena. To begin with: each round everyone calls a number, and the lowest that nobody else
//! called scores a point.
//!
//! `arena build $NAME` makes the plugin, and `cargo doc --open -p arena-game-api` describes what it is written on.

use arena_game_api::*;

// What a tournament file may set under `[rules]`. Doc comments reach `arena games` and every language's bindings.
rules! {
    pub struct Rules {
        /// How many rounds are played.
        rounds: i32 = 20,
    }
}

// A bot's action. `choice!` declares an enum instead.
record! {
    /// A call.
    pub struct Call {
        /// From 0 up.
        number: i32,
    }
}

/// Handles for writing what bots are shown.
#[derive(Clone, Copy)]
pub struct View {
    round: One<i32>,
    calls: List<i32>,
    score: One<i32>,
}

/// One match.
pub struct MyGame {
    rounds: i32,
    played: i32,
    calls: Vec<i32>,
    scores: Vec<i64>,
}

impl Game for MyGame {
    type Rules = Rules;
    type View = View;
    type Action = Call;

    fn about() -> About {
        About::new("$GAME", "Call the lowest number that nobody else calls.", 2..=8)
    }

    fn declare(rules: &Rules, seats: usize, view: &mut Declaration) -> Result<View, String> {
        if !(1..=10_000).contains(&rules.rounds) {
            return Err("`rules.rounds` must be from 1 to 10000".into());
        }
        Ok(View {
            round: view.shared().one("round", "This round, from 1."),
            calls: view.shared().list("calls", "The numbers called in the round before.", seats),
            score: view.own().one("score", "Your points."),
        })
    }

    // Keep `_random` if the game has luck in it. It is the only source of chance.
    fn start(rules: &Rules, seats: usize, _random: Random) -> MyGame {
        MyGame { rounds: rules.rounds, played: 0, calls: Vec::new(), scores: vec![0; seats] }
    }

    // Names who acts now: everyone, one seat, or nobody once the match is over.
    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        if self.played < self.rounds {
            acting.extend(Seat::all(self.scores.len()));
        }
        (self.played + 1).min(self.rounds) as u32
    }

    fn show(&mut self, view: &View, shared: &mut Page) {
        shared.set(view.round, self.played + 1);
        shared.fill(view.calls, self.calls.iter().copied());
    }

    fn show_seat(&self, view: &View, seat: Seat, own: &mut Page) {
        own.set(view.score, self.scores[seat.index()] as i32);
    }

    fn apply(&mut self, replies: &[(Seat, Reply<Call>)], fouls: &mut Fouls) {
        let mut calls = Vec::new();
        for (seat, reply) in replies {
            match reply.action() {
                Some(call) if call.number >= 0 => calls.push((call.number, seat.index())),
                Some(_) => fouls.call(*seat, "the number must not be negative"),
                // The bot faulted. Here that costs it the round.
                None => {}
            }
        }
        self.calls = calls.iter().map(|(number, _)| *number).collect();
        let is_unique = |number: i32| self.calls.iter().filter(|other| **other == number).count() == 1;
        if let Some((_, winner)) = calls.into_iter().filter(|(number, _)| is_unique(*number)).min() {
            self.scores[winner] += 1;
        }
        self.played += 1;
    }

    fn outcome(&self) -> Vec<Placing> {
        Placing::by_score(&self.scores)
    }

    // What the replay viewer draws.
    fn scene(&self, _viewer: Option<Seat>) -> Scene {
        let mut scene = Scene::new(1000, 100 * self.scores.len() as i32);
        for (seat, score) in Seat::all(self.scores.len()).zip(&self.scores) {
            scene.rect(0, 100 * seat.index() as i32 + 10, 10 + 990 * *score as i32 / self.rounds, 80).fill(seat);
        }
        scene.caption(format!("The calls were {:?}.", self.calls));
        scene
    }
}

plugin!(MyGame);
