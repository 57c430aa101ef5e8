//! A game as the host sees it, with its types erased, so that built-in games and plugins are played by the same code.
//!
//! A [`Rulebook`] and some rules give a [`Setup`]; a setup and a seed give a [`Referee`], which is one match.

use crate::{
    About, Broken, Declaration, FaultKind, Fouls, Game, Placing, Random, Reply, RuleValues, Rules, Scene, Schema, Seat,
    Value, Views, replies,
};
use std::marker::PhantomData;

pub trait Rulebook: Send + Sync {
    fn about(&self) -> &About;
    /// The error is for the user: the rules or the number of seats are not acceptable.
    fn setup(&self, rules: &RuleValues, seats: usize) -> Result<Box<dyn Setup>, String>;
}

pub trait Setup: Send + Sync {
    fn schema(&self) -> &Schema;
    fn start(&self, seed: [u8; 32]) -> Result<Box<dyn Referee + '_>, Broken>;
    /// The lines that stand for an action, in a game with a text form of its own.
    fn reply_text(&self, words: &[i32]) -> Result<Vec<u8>, Broken>;
}

pub trait Referee {
    /// Plays the [`replies`] of the seats in `step` (none at first), and makes `step` the next one.
    fn advance(&mut self, replies: &[u8], step: &mut Step) -> Result<(), Broken>;
    /// Appends an acting seat's input, in a game with a text form of its own.
    fn input(&mut self, seat: Seat, first: bool, text: &mut Vec<u8>) -> Result<(), Broken>;
    fn outcome(&mut self) -> Result<Vec<Placing>, Broken>;
    /// For each seat, the number by which bots know it.
    fn public_numbers(&mut self) -> Result<Vec<usize>, Broken>;
    fn scene(&mut self, viewer: Option<Seat>) -> Result<Scene, Broken>;
}

/// Where a match stands.
#[derive(Clone)]
pub struct Step {
    pub turn: u32,
    /// Empty once the match is over.
    pub acting: Vec<Seat>,
    /// Fouls in the step before.
    pub fouls: Fouls,
    /// Current for the acting seats, and for all once the match is over.
    pub views: Views,
}

impl Step {
    pub fn new(schema: &Schema, seats: usize) -> Step {
        Step { turn: 0, acting: Vec::new(), fouls: Fouls::default(), views: Views::new(schema, seats) }
    }

    /// The seats whose own views are current.
    #[inline]
    pub fn shown(acting: &[Seat], seats: usize) -> impl Iterator<Item = Seat> {
        acting.iter().copied().chain(Seat::all(if acting.is_empty() { seats } else { 0 }))
    }
}

pub fn rulebook<G: Game>() -> Box<dyn Rulebook> {
    Box::new(TypedRulebook::<G>(About { rules: G::Rules::describe(), ..G::about() }, PhantomData))
}

struct TypedRulebook<G>(About, PhantomData<fn() -> G>);

impl<G: Game> Rulebook for TypedRulebook<G> {
    fn about(&self) -> &About {
        &self.0
    }

    fn setup(&self, rules: &RuleValues, seats: usize) -> Result<Box<dyn Setup>, String> {
        if !self.0.seats.contains(&seats) {
            return Err(format!("{} cannot be played by {seats}", self.0.name));
        }
        let rules = G::Rules::read(rules)?;
        let mut declaration = Declaration::default();
        let view = G::declare(&rules, seats, &mut declaration)?;
        let schema = Schema { game: self.0.name.clone(), fields: declaration.fields, action: G::Action::describe() };
        schema.validate()?;
        Ok(Box::new(TypedSetup::<G> { rules, seats, view, schema, speaks_text: self.0.reply_lines.is_some() }))
    }
}

struct TypedSetup<G: Game> {
    rules: G::Rules,
    seats: usize,
    view: G::View,
    schema: Schema,
    speaks_text: bool,
}

impl<G: Game> Setup for TypedSetup<G> {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self, seed: [u8; 32]) -> Result<Box<dyn Referee + '_>, Broken> {
        let game = G::start(&self.rules, self.seats, Random::new(seed));
        Ok(Box::new(TypedReferee { setup: self, game, replies: Vec::new(), words: vec![0; G::Action::WORDS] }))
    }

    fn reply_text(&self, words: &[i32]) -> Result<Vec<u8>, Broken> {
        let action = words.get(..G::Action::WORDS).and_then(G::Action::decode);
        let mut text = Vec::new();
        G::write_reply(&action.ok_or_else(|| Broken(format!("{words:?} is not an action")))?, &mut text);
        Ok(text)
    }
}

struct TypedReferee<'a, G: Game> {
    setup: &'a TypedSetup<G>,
    game: G,
    replies: Vec<(Seat, Reply<G::Action>)>,
    words: Vec<i32>,
}

impl<G: Game> TypedReferee<'_, G> {
    fn read_replies(&mut self, mut bytes: &[u8], step: &mut Step) -> Option<()> {
        let words = &mut self.words[..G::Action::WORDS];
        self.replies.clear();
        for &seat in &step.acting {
            // Each arm pushes its own reply, which is then built in place. A copy would wait on the stores before it.
            match replies::take(&mut bytes, words)? {
                Reply::Action(()) => match G::Action::decode(words) {
                    Some(action) => self.replies.push((seat, Reply::Action(action))),
                    None => {
                        step.fouls.call(seat, format!("the numbers {words:?} are not an action of this game"));
                        self.replies.push((seat, Reply::Fault(FaultKind::BadAction)));
                    }
                },
                Reply::Text(text) if self.setup.speaks_text => self.replies.push((seat, Reply::Text(text))),
                Reply::Text(_) => return None,
                Reply::Fault(kind) => self.replies.push((seat, Reply::Fault(kind))),
            }
        }
        bytes.is_empty().then_some(())
    }
}

impl<G: Game> Referee for TypedReferee<'_, G> {
    fn advance(&mut self, replies: &[u8], step: &mut Step) -> Result<(), Broken> {
        step.fouls.0.clear();
        if !step.acting.is_empty() {
            self.read_replies(replies, step).ok_or_else(|| Broken("the replies are malformed".into()))?;
            self.game.apply(&self.replies, &mut step.fouls);
            step.acting.clear();
        }
        step.turn = self.game.next_turn(&mut step.acting);
        step.views.shared.trim_log();
        self.game.show(&self.setup.view, &mut step.views.shared);
        for seat in Step::shown(&step.acting, self.setup.seats) {
            self.game.show_seat(&self.setup.view, seat, &mut step.views.own[seat.index()]);
        }
        Ok(())
    }

    fn input(&mut self, seat: Seat, first: bool, text: &mut Vec<u8>) -> Result<(), Broken> {
        self.game.write_input(seat, first, text);
        Ok(())
    }

    fn outcome(&mut self) -> Result<Vec<Placing>, Broken> {
        Ok(self.game.outcome())
    }

    fn public_numbers(&mut self) -> Result<Vec<usize>, Broken> {
        Ok(Seat::all(self.setup.seats).map(|seat| self.game.public_number(seat)).collect())
    }

    fn scene(&mut self, viewer: Option<Seat>) -> Result<Scene, Broken> {
        Ok(self.game.scene(viewer))
    }
}
