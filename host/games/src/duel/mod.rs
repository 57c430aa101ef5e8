//! Duel: two fighters take turns to attack or eat, and a wounded one hits harder. See `docs/games/duel.md`.

mod exchange;
mod fighter;
mod scene;
#[cfg(test)]
mod tests;

pub use exchange::{Exchange, Play, Vengeance};
pub use fighter::{Attack, FULL_HP, Fighter, Tactic, axe_damage};

use arena_game_api::{About, Declaration, Fouls, Game, One, Page, Placing, Random, Reply, Scene, Seat, rules};

const MAX_TURNS: u32 = 1000;

rules! {
    pub struct Rules {
        /// A coin picks who starts. Otherwise the first seat does, and a tournament alternates seats.
        coin_toss: bool = false,
        /// Each fighter may cast Vengeance once, which returns 75% of the next damage that it takes.
        vengeance: bool = false,
    }
}

#[derive(Clone, Copy)]
pub struct View {
    turn: One<i32>,
    me: One<Fighter>,
    opponent: One<Fighter>,
    vengeance: One<Vengeance>,
}

pub struct Duel {
    /// By seat.
    fighters: [Fighter; 2],
    /// By seat. Each is a secret from the other.
    vengeance: [Vengeance; 2],
    mover: usize,
    turns_played: u32,
    dice: Random,
    pub last: Option<Exchange>,
}

impl Duel {
    const CHOP: Play = Play { tactic: Tactic::Chop, vengeance: false };

    /// The mover once it has paid for `play`, or why it cannot.
    fn afford(&self, play: Play) -> Result<Fighter, &'static str> {
        if play.vengeance && self.vengeance[self.mover] != Vengeance::Ready {
            return Err("your Vengeance is not ready");
        }
        self.fighters[self.mover].after(play.tactic)
    }

    /// Plays a turn, or changes nothing and says why not. `roll` throws the dice.
    fn take_turn(
        &mut self,
        play: Play,
        mut roll: impl FnMut(Attack, &mut Random) -> Option<i32>,
    ) -> Result<(), &'static str> {
        let (me, foe) = (self.mover, 1 - self.mover);
        let paid = self.afford(play)?;
        let healed = paid.hp - self.fighters[me].hp;
        self.fighters[me] = paid;
        if play.vengeance {
            self.vengeance[me] = Vengeance::Armed;
        }
        let mut exchange = Exchange { mover: Seat(me as u8), play, healed, knives: [None; 2], axe: None, rebound: 0 };
        for knife in &mut exchange.knives {
            if play.tactic.throws_knives() && self.fighters[me].hp > 0 {
                // Knives cannot kill.
                *knife =
                    roll(Attack::KNIFE, &mut self.dice).map(|roll| self.wound(roll.min(self.fighters[foe].hp - 1)));
            }
        }
        if let Some(swing) = play.tactic.swing()
            && self.fighters[me].hp > 0
        {
            exchange.axe = roll(swing, &mut self.dice).map(|roll| self.wound(axe_damage(roll, self.fighters[me].hp)));
        }
        exchange.rebound = paid.hp - self.fighters[me].hp;
        self.last = Some(exchange);
        self.turns_played += 1;
        self.mover = foe;
        Ok(())
    }

    /// Hits the fighter who is not moving, and returns the hp that it loses.
    fn wound(&mut self, damage: i32) -> i32 {
        let (me, foe) = (self.mover, 1 - self.mover);
        let lost = damage.min(self.fighters[foe].hp);
        self.fighters[foe].hp -= lost;
        if lost > 0 && self.vengeance[foe] == Vengeance::Armed {
            self.vengeance[foe] = Vengeance::Unavailable;
            let rebound = (lost * 3 / 4).max(1);
            self.fighters[me].hp = (self.fighters[me].hp - rebound).max(0);
        }
        lost
    }

    fn is_over(&self) -> bool {
        self.turns_played == MAX_TURNS || self.fighters.iter().any(|fighter| fighter.hp == 0)
    }

    fn turn(&self) -> u32 {
        self.turns_played + u32::from(!self.is_over())
    }
}

impl Game for Duel {
    type Rules = Rules;
    type View = View;
    type Action = Play;

    fn about() -> About {
        About::new("duel", "Take turns to attack or eat. The lower your health, the harder your axe hits.", 2..=2)
    }

    fn declare(_: &Rules, _seats: usize, view: &mut Declaration) -> Result<View, String> {
        Ok(View {
            turn: view.own().one("turn", "This turn, from 1, counting both fighters' turns. After 1000 it is a draw."),
            me: view.own().one("me", "You."),
            opponent: view.own().one("opponent", "The other fighter."),
            vengeance: view.own().one("vengeance", "Your own Vengeance. The opponent's is hidden."),
        })
    }

    fn start(rules: &Rules, _seats: usize, mut dice: Random) -> Duel {
        Duel {
            fighters: [Fighter::FRESH; 2],
            vengeance: [if rules.vengeance { Vengeance::Ready } else { Vengeance::Unavailable }; 2],
            mover: if rules.coin_toss { dice.below(2) as usize } else { 0 },
            turns_played: 0,
            dice,
            last: None,
        }
    }

    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        if !self.is_over() {
            acting.push(Seat(self.mover as u8));
        }
        self.turn()
    }

    fn show_seat(&self, view: &View, seat: Seat, own: &mut Page) {
        own.set(view.turn, self.turn() as i32);
        own.set(view.me, self.fighters[seat.index()]);
        own.set(view.opponent, self.fighters[1 - seat.index()]);
        own.set(view.vengeance, self.vengeance[seat.index()]);
    }

    fn apply(&mut self, replies: &[(Seat, Reply<Play>)], fouls: &mut Fouls) {
        for (seat, reply) in replies {
            let mut play = reply.action().copied().unwrap_or(Duel::CHOP);
            // A chop needs nothing, so this goes round at most twice.
            while let Err(why) = self.take_turn(play, Attack::roll) {
                fouls.call(*seat, why);
                play = Duel::CHOP;
            }
        }
    }

    fn outcome(&self) -> Vec<Placing> {
        // The score is the hp left, but only standing counts.
        let mut placings = Placing::by_score(&self.fighters.map(|fighter| (fighter.hp > 0).into()));
        for (placing, fighter) in placings.iter_mut().zip(self.fighters) {
            placing.score = fighter.hp.into();
        }
        placings
    }

    fn scene(&self, viewer: Option<Seat>) -> Scene {
        scene::draw(self.fighters, self.vengeance, self.last, viewer)
    }
}
