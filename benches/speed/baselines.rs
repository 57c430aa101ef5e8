//! What Arena is measured against: `house:random`'s own source and Paint's own rules, without the sandbox.

#[path = "../../example-bots/paint/random/bot.rs"]
mod bot;

use crate::measure::{best, seconds};
use arena_game_api::{Seat, Step, Views, replies};
use bot::arena::{Bot, View, encode};
use std::io::{BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

pub const SEATS: usize = 60;

/// This program again, in another role.
fn child(role: &str) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--as", role]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

/// Runs a role and its children on one core, where pipes are quickest, and returns the number that it prints.
fn on_one_core(role: &str) -> f64 {
    let output = Command::new("taskset")
        .args(["--cpu-list", "0"])
        .arg(std::env::current_exe().unwrap())
        .args(["--as", role])
        .output();
    String::from_utf8(output.expect("`taskset`, from util-linux").stdout).unwrap().trim().parse().unwrap()
}

/// Returns whether the arguments named a role.
pub fn act_as_child(arguments: &[String]) -> bool {
    match arguments {
        [flag, role] if flag == "--as" && role == "echo" => echo(),
        [flag, role] if flag == "--as" && role == "ping" => println!("{}", best(ping)),
        [flag, role] if flag == "--as" && role == "bot" => piped_bot(),
        [flag, role] if flag == "--as" && role == "runner" => println!("{}", best(piped_match)),
        _ => return false,
    }
    true
}

pub fn pipe_round_trip() -> f64 {
    on_one_core("ping")
}

pub fn piped_move() -> f64 {
    on_one_core("runner")
}

fn echo() {
    let (mut byte, mut input, mut output) = ([0], std::io::stdin().lock(), std::io::stdout().lock());
    while input.read_exact(&mut byte).is_ok() {
        output.write_all(&byte).and_then(|()| output.flush()).unwrap();
    }
}

fn ping() -> f64 {
    const TRIPS: u32 = 100_000;
    let mut echo = child("echo");
    let (mut input, mut output) = (echo.stdin.take().unwrap(), echo.stdout.take().unwrap());
    let taken =
        seconds(|| (0..TRIPS).for_each(|_| input.write_all(&[1]).and_then(|()| output.read_exact(&mut [0])).unwrap()));
    drop(input);
    echo.wait().unwrap();
    taken / f64::from(TRIPS)
}

/// What a native bot would do for storage: read a file, and replace it safely with a changed one.
pub fn file_rewrite(path: &std::path::Path, bytes: usize) -> f64 {
    std::fs::write(path, vec![1; bytes]).unwrap();
    let rewrite = |_| {
        let aside = path.with_extension("new");
        std::fs::write(&aside, std::fs::read(path).unwrap()).and_then(|()| std::fs::rename(aside, path)).unwrap();
    };
    best(|| seconds(|| (0..100).for_each(rewrite))) / 100.0
}

/// Seconds a move for one match, in which `ask` appends the acting seats' replies.
fn paint(mut ask: impl FnMut(&Step, &mut Vec<u8>)) -> f64 {
    let setup = arena_games::find("paint").unwrap().setup(&Default::default(), SEATS).unwrap();
    let mut moves = 0;
    let taken = seconds(|| {
        let (mut referee, mut step, mut replies) =
            (setup.start([1; 32]).unwrap(), Step::new(setup.schema(), SEATS), Vec::new());
        referee.advance(&[], &mut step).unwrap();
        while !step.acting.is_empty() {
            replies.clear();
            ask(&step, &mut replies);
            moves += step.acting.len();
            referee.advance(&replies, &mut step).unwrap();
        }
    });
    taken / moves as f64
}

fn decide(shared: &[u8], own: &[u8]) -> i32 {
    encode(bot::Random.turn(&std::hint::black_box(View::from_bytes(shared, own).unwrap())))[0]
}

/// The limit: every bot reads the referee's own copy of the view.
pub fn native_move() -> f64 {
    let ask = |Step { acting, views, .. }: &Step, replies: &mut Vec<u8>| {
        acting
            .iter()
            .for_each(|&seat| replies::put_action(replies, [decide(views.shared.bytes(), views.of(seat).bytes())]));
    };
    best(|| (0..20).map(|_| paint(ask)).sum::<f64>() / 20.0)
}

fn fresh_views() -> Views {
    Views::new(arena_games::find("paint").unwrap().setup(&Default::default(), SEATS).unwrap().schema(), SEATS)
}

/// The cheapest fair protocol. A message is a count, the bot's own part, and that many changed bytes with their
/// offsets; the answer is a byte. All bots are sent theirs before any is waited for, and start-up is not timed.
fn piped_match() -> f64 {
    let mut bots: Vec<_> = (0..SEATS).map(|_| child("bot")).collect();
    let answer = |bot: &mut Child| {
        let mut byte = [0];
        bot.stdout.as_mut().unwrap().read_exact(&mut byte).unwrap();
        i32::from(byte[0])
    };
    bots.iter_mut().for_each(|bot| _ = answer(bot));
    let mut sent = fresh_views().shared.bytes().to_vec();
    let taken = paint(|Step { acting, views, .. }, replies| {
        let mut changes = Vec::new();
        let differing =
            sent.chunks_mut(64).zip(views.shared.bytes().chunks(64)).enumerate().filter(|(_, (old, new))| old != new);
        for (chunk, (old, new)) in differing {
            let changed = (64 * chunk as u32..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
            changes.extend(changed.flat_map(|(offset, (_, new))| (offset << 8 | u32::from(*new)).to_le_bytes()));
            old.copy_from_slice(new);
        }
        for &seat in acting {
            let message = [&(changes.len() as u32 / 4).to_le_bytes(), views.of(seat).bytes(), &changes].concat();
            bots[seat.index()].stdin.as_mut().unwrap().write_all(&message).unwrap();
        }
        acting.iter().for_each(|seat| replies::put_action(replies, [answer(&mut bots[seat.index()])]));
    });
    bots.into_iter().for_each(|bot| _ = bot.wait_with_output());
    taken
}

fn piped_bot() {
    let views = fresh_views();
    let (mut shared, mut own) = (views.shared.bytes().to_vec(), views.of(Seat(0)).bytes().to_vec());
    let (mut input, mut output) = (BufReader::new(std::io::stdin().lock()), std::io::stdout().lock());
    // Natively every copy of the bot has the same random stream, so each skips its own distance into it.
    (0..std::process::id() % 1_000).for_each(|_| _ = decide(&shared, &own));
    let (mut word, mut action) = ([0; 4], 0);
    while output.write_all(&[action]).and_then(|()| output.flush()).and_then(|()| input.read_exact(&mut word)).is_ok() {
        input.read_exact(&mut own).unwrap();
        for _ in 0..u32::from_le_bytes(word) {
            input.read_exact(&mut word).unwrap();
            shared[(u32::from_le_bytes(word) >> 8) as usize] = word[0];
        }
        action = decide(&shared, &own) as u8;
    }
}
