//! Two fighters face to face, with their health and supplies, and the last turn's blows.

use super::{Exchange, FULL_HP, Fighter, Tactic, Vengeance, axe_damage};
use arena_game_api::scene::{Colour, name};
use arena_game_api::{Scene, Seat};

const WIDTH: i32 = 800;
const HEIGHT: i32 = 480;
const FLOOR: i32 = 385;
const BAR: i32 = 320;
const STEEL: Colour = Colour::Rgb(0x9aa7b8);
const WOOD: Colour = Colour::Rgb(0x96683c);
const SKIN: Colour = Colour::Rgb(0xe8b98f);
const WHITE: Colour = Colour::Rgb(0xffffff);

/// Where a fighter stands, and 1 if it faces right or -1 if left.
#[derive(Clone, Copy)]
struct Stance {
    x: i32,
    facing: i32,
}

impl Stance {
    fn of(seat: Seat, last: Option<Exchange>) -> Stance {
        let facing = 1 - 2 * i32::from(seat.0);
        let lunges = last.is_some_and(|last| last.mover == seat && last.play.tactic.swing().is_some());
        Stance { x: WIDTH / 2 - facing * if lunges { 45 } else { 135 }, facing }
    }

    /// Turns points that are written for a fighter facing right.
    fn turn<const N: usize>(self, points: [(i32, i32); N]) -> [(i32, i32); N] {
        points.map(|(x, y)| (x * self.facing, y))
    }
}

/// `fighters` and `vengeance` are by seat, and `last` is the turn that has just been played.
pub fn draw(fighters: [Fighter; 2], vengeance: [Vengeance; 2], last: Option<Exchange>, viewer: Option<Seat>) -> Scene {
    let mut scene = Scene::new(WIDTH, HEIGHT);
    scene.rect(0, FLOOR, WIDTH, HEIGHT - FLOOR).fill(Colour::Gold).opacity(16);
    for seat in Seat::all(2) {
        let fighter = fighters[seat.index()];
        let vengeance = Some(vengeance[seat.index()]).filter(|_| viewer.is_none_or(|viewer| viewer == seat));
        draw_status(&mut scene, seat, fighter);
        draw_fighter(&mut scene, seat, fighter, last, vengeance == Some(Vengeance::Armed));
        let note = format!("axe damage +{}%", axe_damage(100, fighter.hp) - 100);
        scene.note(seat, if fighter.hp > 0 { note } else { "knocked out".into() });
    }
    match last {
        Some(last) => {
            draw_blows(&mut scene, last);
            scene.caption(commentary(last));
        }
        None => scene.caption("The last fighter standing wins."),
    }
    scene
}

fn draw_status(scene: &mut Scene, seat: Seat, fighter: Fighter) {
    let left = if seat.0 == 0 { 40 } else { WIDTH - 40 - BAR };
    let health = [Colour::Bad, Colour::Gold, Colour::Good][(3 * fighter.hp / (FULL_HP + 1)) as usize];
    scene.label(left + BAR / 2, 32, 26, name(seat)).fill(seat).within(BAR);
    scene.rect(left, 56, BAR, 28).round(8).fill(Colour::Faint);
    scene.rect(left, 56, BAR * fighter.hp / FULL_HP, 28).round(8).fill(health);
    scene.label(left + BAR / 2, 102, 20, format!("{} hp", fighter.hp));

    let Fighter { sharks, karambwans, throws, .. } = Fighter::FRESH;
    let supplies = [
        ("sharks", fighter.sharks, sharks, Colour::Good),
        ("karambwans", fighter.karambwans, karambwans, Colour::Gold),
        ("knives", fighter.throws, throws, STEEL),
    ];
    for (middle, (what, count, most, colour)) in (left + 45..).step_by(118).zip(supplies) {
        for n in 0..most {
            let pip = scene.circle(middle + 17 * n - 17 * (most - 1) / 2, FLOOR + 38, 7);
            if n < count {
                pip.fill(colour)
            } else {
                pip.stroke(Colour::Muted, 1)
            };
        }
        scene.label(middle, FLOOR + 64, 16, what).fill(Colour::Muted);
    }
}

fn draw_fighter(scene: &mut Scene, seat: Seat, fighter: Fighter, last: Option<Exchange>, is_armed: bool) {
    let stance @ Stance { x, facing } = Stance::of(seat, last);
    let (piece, is_down) = (seat.0.into(), fighter.hp == 0);
    let tactic = last.filter(|last| last.mover == seat).map(|last| last.play.tactic);
    // Every part turns about the feet, so that a beaten fighter falls as one.
    let (y, fall) = if is_down { (FLOOR - 26, -90 * facing) } else { (FLOOR, 0) };
    let (hand, head) = match tactic.map(Tactic::swing) {
        Some(Some(_)) => ((62, -120), (140, -150)),
        Some(None) => ((26, -160), (-46, -210)),
        None => ((46, -112), (66, -205)),
    };
    let first = scene.shapes.len();
    scene.path(x, y, stance.turn([(-26, -8), (-4, -80), (16, -48), (24, -8)])).stroke(Colour::Muted, 17);
    scene.path(x, y, stance.turn([hand, head])).stroke(WOOD, 8);
    let blade = [(-6, -10), (26, -22), (38, 2), (34, 30), (2, 12)].map(|(dx, dy)| (head.0 + dx, head.1 + dy));
    scene.polygon(x, y, stance.turn(blade)).fill(STEEL).stroke(STEEL, 3);
    scene.polygon(x, y, stance.turn([(-24, -148), (22, -148), (18, -76), (-22, -76)])).fill(seat).stroke(seat, 12);
    let face = [(-14, -192), (16, -192), (18, -174), (10, -164), (-12, -166)];
    scene.polygon(x, y, stance.turn(face)).fill(SKIN).stroke(SKIN, 10);
    let helmet = [(-20, -168), (-20, -198), (0, -210), (21, -198), (22, -190), (-6, -188), (-8, -168)];
    scene.polygon(x, y, stance.turn(helmet)).fill(seat).stroke(seat, 4);
    scene.path(x, y, stance.turn([(12, -181), (12, -179)])).stroke(Colour::Rgb(0x222222), 4);
    scene.path(x, y, stance.turn([(2, -138), (22, -114), hand])).stroke(SKIN, 13);
    for part in &mut scene.shapes[first..] {
        part.rotate(fall).piece(piece);
    }
    if is_armed {
        let aura = scene.circle(x, FLOOR - 110, 125).fill(Colour::Magic).opacity(15);
        aura.piece(piece).tip("Vengeance is armed");
    }
}

fn draw_blows(scene: &mut Scene, last: Exchange) {
    let (mover, foe) = (Stance::of(last.mover, Some(last)), Stance::of(Seat(1 - last.mover.0), Some(last)));
    let mut splat = |on: Stance, behind: i32, y: i32, radius: i32, text: String, colour: Colour| {
        let x = on.x - on.facing * behind;
        scene.circle(x, y, radius).fill(colour);
        scene.label(x, y + 1, if text == "miss" { radius * 3 / 5 } else { radius * 4 / 5 }, text).fill(WHITE);
    };
    let blow = |lost: Option<i32>| {
        lost.map_or(("miss".into(), Colour::Rgb(0x6b7686)), |lost| (lost.to_string(), Colour::Rgb(0xd5303e)))
    };
    if last.play.tactic.swing().is_some() {
        let (text, colour) = blow(last.axe);
        splat(foe, 85, 195, 30 + last.axe.unwrap_or(0) / 6, text, colour);
    } else {
        splat(mover, 95, 235, 32, format!("+{}", last.healed), Colour::Rgb(0x1d8f4e));
    }
    for (y, knife) in [266, 316].into_iter().zip(last.knives).filter(|_| last.play.tactic.throws_knives()) {
        let (text, colour) = blow(knife);
        splat(foe, 85, y, 22, text, colour);
    }
    if last.rebound > 0 {
        splat(mover, 85, 195, 30, last.rebound.to_string(), Colour::Rgb(0x8a4fe0));
    }
}

fn commentary(Exchange { mover, play, healed, knives, axe, rebound }: Exchange) -> String {
    let verb = if matches!(play.tactic, Tactic::Chop | Tactic::KnivesChop) { "chops" } else { "hacks" };
    let swing = axe.map_or(format!("{verb} and misses"), |lost| format!("{verb} for {lost}"));
    let deed = match play.tactic {
        Tactic::Chop | Tactic::Hack => swing,
        Tactic::KnivesChop | Tactic::KnivesHack => {
            format!("throws knives for {}, then {swing}", knives.iter().flatten().sum::<i32>())
        }
        Tactic::Shark => format!("eats a shark and heals {healed}"),
        Tactic::Combo => format!("eats a shark and a karambwan, and heals {healed}"),
    };
    let revenge = if rebound > 0 { format!(" Vengeance returns {rebound}.") } else { String::new() };
    format!("{} {deed}.{revenge}", name(mover))
}
