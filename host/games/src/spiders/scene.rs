//! The field from above: all of it, or what one side's fog leaves.

use super::Command;
use super::entity::{Body, Cast, Hero, Monster};
use super::field::{BASE_SIGHT, Field, HERO_SIGHT, Out, WIND_RADIUS};
use super::geometry::{BASES, HEIGHT, Point, WIDTH, ZONE_RADIUS};
use arena_game_api::scene::{Align, Colour, name};
use arena_game_api::{Scene, Seat};

/// One of a spider's sides, as it faces right: each leg's knee and foot.
const LEGS: [[(i32, i32); 2]; 4] =
    [[(190, 170), (360, 190)], [(80, 230), (170, 370)], [(-60, 230), (-130, 370)], [(-180, 180), (-350, 260)]];

pub fn draw(field: &Field, viewer: Option<Seat>) -> Scene {
    let mut scene = Scene::new(WIDTH, HEIGHT);
    let is_seen = |at: Point| viewer.is_none_or(|seat| field.sees(seat.index(), at));
    if let Some(seat) = viewer {
        draw_fog(&mut scene, field, seat.index());
    }
    Seat::all(2).for_each(|seat| draw_base(&mut scene, field, seat));
    let monsters: Vec<_> = field.monsters.iter().filter(|monster| is_seen(monster.body.position)).collect();
    monsters.iter().for_each(|monster| draw_monster(&mut scene, monster));
    let heroes = || field.heroes.iter().filter(|hero| is_seen(hero.body.position));
    heroes().filter_map(|hero| hero.cast).for_each(|cast| draw_spell(&mut scene, cast));
    heroes().for_each(|hero| draw_hero(&mut scene, hero));

    let news = Seat::all(2).filter_map(|seat| {
        let inside = monsters.iter().filter(|monster| monster.body.position.zone() == Some(seat.index())).count();
        Some(match (field.sides[seat.index()].out, inside) {
            (Some(Out::Destroyed), _) => format!("{}'s base falls.", name(seat)),
            (Some(Out::Timeout), _) => format!("{} gave no reply, and is out.", name(seat)),
            (Some(Out::BadCommand), _) => format!("{} gave a bad command, and is out.", name(seat)),
            (None, 0) => return None,
            (None, 1) => format!("A spider is making for {}'s base.", name(seat)),
            (None, _) => format!("{inside} spiders are making for {}'s base.", name(seat)),
        })
    });
    let news = news.collect::<Vec<_>>().join(" ");
    scene.caption(if news.is_empty() { "Heroes hit spiders to earn mana for spells." } else { &news });
    scene.explain(Colour::Bad, "Spider in a base's zone");
    scene.explain(Colour::Good, "Wind");
    scene.explain(Colour::Gold, "Shield");
    scene.explain(Colour::Magic, "Control");
    scene
}

fn draw_fog(scene: &mut Scene, field: &Field, side: usize) {
    scene.rect(0, 0, WIDTH, HEIGHT).fill(Colour::Muted).opacity(45);
    scene.circle(BASES[side].x, BASES[side].y, BASE_SIGHT).fill(Colour::Ground);
    for Hero { body, .. } in field.team(side) {
        scene.circle(body.position.x, body.position.y, HERO_SIGHT).fill(Colour::Ground).piece(body.id as u32);
    }
}

fn draw_base(scene: &mut Scene, field: &Field, seat: Seat) {
    let (Point { x, y }, side) = (BASES[seat.index()], field.sides[seat.index()]);
    let (inwards, align) = if seat.0 == 0 { (1, Align::Left) } else { (-1, Align::Right) };
    scene.circle(x, y, ZONE_RADIUS).fill(seat).opacity(12).tip(format!("{}'s zone", name(seat)));
    scene.circle(x, y, ZONE_RADIUS).stroke(seat, 30).opacity(60);
    scene.circle(x, y, 800).fill(seat).tip(format!("{}'s base", name(seat)));
    let (text_x, heart) = (x + inwards * 1100, [(0, 16), (-17, -2), (-16, -12), (-7, -15), (0, -8)]);
    let heart = heart.into_iter().chain(heart.into_iter().rev().map(|(x, y)| (-x, y))).map(|(x, y)| (9 * x, 9 * y));
    for life in 0..3 {
        let colour = if life < side.health { Colour::Bad } else { Colour::Faint };
        scene
            .polygon(text_x + inwards * (180 + 440 * life), y + inwards * 330, heart.clone())
            .fill(colour)
            .stroke(colour, 40);
    }
    scene.label(text_x + inwards * 1450, y + inwards * 330, 380, name(seat)).align(align).within(2300).fill(seat);
    scene.note(seat, format!("base {} of 3 · mana {} · wild mana {}", side.health, side.mana, side.wild_mana));
}

fn draw_monster(scene: &mut Scene, monster: &Monster) {
    let Body { id, position: at @ Point { x, y }, .. } = monster.body;
    let colour = if at.zone().is_some() { Colour::Bad } else { Colour::Ink };
    let heading = libm::atan2(monster.velocity.y, monster.velocity.x).to_degrees() as i32;
    let leg = |side: i32| LEGS.map(|[knee, foot]| [(0, 0), knee, foot, knee].map(|(x, y)| (x, y * side))).concat();
    let piece = id as u32;
    scene.path(x, y, [leg(1), leg(-1)].concat()).stroke(colour, 28).rotate(heading).piece(piece);
    scene.path(x, y, [(0, 0), (190, 0)]).stroke(colour, 170).rotate(heading).piece(piece);
    scene.circle(x, y, 200).fill(colour).piece(piece).tip(format!("Spider {id}"));
    scene.label(x, y + 10, 210, monster.health).fill(Colour::Ground).piece(piece);
    draw_charms(scene, &monster.body);
}

fn draw_hero(scene: &mut Scene, hero: &Hero) {
    let Body { id, position: Point { x, y }, .. } = hero.body;
    let (seat, piece) = (Seat(hero.side() as u8), id as u32);
    scene.circle(x, y, 280).fill(seat).stroke(Colour::Ink, 45).piece(piece).tip(format!("{}'s hero {id}", name(seat)));
    scene.label(x, y + 15, 320, id).fill(Colour::Rgb(0xffffff)).piece(piece);
    draw_charms(scene, &hero.body);
    if !hero.message.is_empty() {
        let message: String = hero.message.chars().take(40).collect();
        scene.label(x, y - 540, 280, message).stroke(Colour::Ground, 70).piece(piece);
    }
}

fn draw_charms(scene: &mut Scene, body: &Body) {
    for (is_on, radius, colour) in [(body.shield > 0, 450, Colour::Gold), (body.pull.is_some(), 530, Colour::Magic)] {
        if is_on {
            scene.circle(body.position.x, body.position.y, radius).stroke(colour, 60).piece(body.id as u32);
        }
    }
}

fn draw_spell(scene: &mut Scene, Cast { spell, from, at }: Cast) {
    if let Command::Wind { .. } = spell {
        let heading = libm::atan2(f64::from(at.y) - f64::from(from.y), f64::from(at.x) - f64::from(from.x));
        scene.circle(from.x, from.y, WIND_RADIUS).fill(Colour::Good).opacity(18);
        for reach in [600, 950, 1300] {
            let gust = scene.path(from.x, from.y, [(reach - 250, -380), (reach, 0), (reach - 250, 380)]);
            gust.stroke(Colour::Good, 70).rotate(heading.to_degrees() as i32);
        }
    } else {
        let colour = if let Command::Shield { .. } = spell { Colour::Gold } else { Colour::Magic };
        scene.line((from.x, from.y), (at.x, at.y)).stroke(colour, 60);
    }
}
