//! The shop from above.

use super::{Item, Kind, Position, Shop, Shopper, Status, Tile};
use arena_game_api::scene::{Colour, name};
use arena_game_api::{Scene, Seat};

const TILE: i32 = 40;
/// With more shoppers, their names would hide the shop.
const MOST_NAMED: usize = 12;

pub fn draw(shop: &Shop, seats: usize, seat_of: impl Fn(&Shopper) -> Seat) -> Scene {
    let mut scene = shop.scene(seat_of);
    // The shop forgets those who died.
    for seat in Seat::all(seats) {
        if scene.notes.get(seat.index()).is_none_or(String::is_empty) {
            scene.note(seat, "died in the shop");
        }
    }
    scene
}

impl Shop {
    /// `seat_of` gives each shopper its colour and name.
    pub fn scene(&self, seat_of: impl Fn(&Shopper) -> Seat) -> Scene {
        let map = self.map();
        let mut scene = Scene::new(TILE * map.width() as i32, TILE * map.height() as i32);
        let floor = [Colour::Ground, Colour::Muted, Colour::Bad, Colour::Good];
        let tiles = || map.rows().flatten();
        scene.grid(TILE, map.width(), floor, tiles().map(|tile| *tile as u8));
        let (x, y) = centre(map.exit);
        scene.label(x, y, 15, "EXIT").fill(Colour::Ground);

        for run in self.finished() {
            scene.note(seat_of(run), format!("got out with goods worth {}", run.score));
        }
        self.items().iter().for_each(|item| draw_item(&mut scene, item));
        for shot in self.shots() {
            scene.line(centre(shot.from), centre(shot.to)).stroke(Colour::Magic, 14 / (1 + shot.age));
        }
        for shopper in self.shoppers() {
            draw_shopper(&mut scene, shopper, seat_of(shopper), self.shoppers().len() <= MOST_NAMED);
        }

        let news = self.departed().iter().take(3).map(|shopper| match shopper.status {
            Status::Finished => format!("{} gets out with {}. ", name(seat_of(shopper)), shopper.score),
            _ => format!("{} dies. ", name(seat_of(shopper))),
        });
        let (news, inside) = (news.collect::<String>(), self.shoppers().len());
        scene.caption(format!("{news}{inside} in the shop. A basket counts only at the exit."));
        scene.explain(Colour::Gold, "Bargain");
        scene.explain(Colour::Magic, "Weapon");
        scene.explain(Colour::Good, "Potion (+) and exit");
        if tiles().any(|tile| *tile == Tile::Trap) {
            scene.explain(Colour::Bad, "Trap");
        }
        scene
    }
}

fn centre(at: Position) -> (i32, i32) {
    (TILE * at.x + TILE / 2, TILE * at.y + TILE / 2)
}

fn draw_item(scene: &mut Scene, item: &Item) {
    let (x, y) = centre(item.position);
    if item.kind() == Kind::Potion {
        let arm = [(-5, -5), (-5, -14), (5, -14)];
        let quarters = [arm, arm.map(|(x, y)| (-y, x)), arm.map(|(x, y)| (-x, -y)), arm.map(|(x, y)| (y, -x))];
        scene.polygon(x, y, quarters.concat()).fill(Colour::Good).tip("A free potion");
        return;
    }
    let (colour, what) =
        if item.kind() == Kind::Weapon { (Colour::Magic, "A weapon") } else { (Colour::Gold, "Goods") };
    // A price tag, larger for dearer goods.
    let size = 4 + item.price / 1700;
    let tag = [(-4, 0), (-2, -2), (3, -2), (3, 2), (-2, 2)].map(|(x, y)| (x * size, y * size));
    let tip = format!("{what} worth {}, {}% off", item.price, item.discount);
    scene.polygon(x, y, tag).rotate(45).fill(colour).stroke(colour, 3).tip(tip);
    scene.circle(x - 3 * size / 2, y - 3 * size / 2, 3).fill(Colour::Ground);
}

fn draw_shopper(scene: &mut Scene, shopper: &Shopper, seat: Seat, is_named: bool) {
    let Shopper { id, health, money, score, .. } = *shopper;
    let (x, y) = centre(shopper.position);
    let ring = if shopper.weapons.is_empty() { Colour::Ink } else { Colour::Magic };
    scene.circle(x, y, 17).fill(seat).stroke(ring, 5).piece(id);
    scene.rect(x - 25, y + 24, 50, 8).fill(Colour::Faint).piece(id);
    scene.rect(x - 25, y + 24, health / 2, 8).fill(if health > 30 { Colour::Good } else { Colour::Bad }).piece(id);
    if is_named {
        let size = (scene.width / 70).max(16);
        let above = if y > 2 * size + TILE / 2 { -22 - size / 2 } else { 36 + size / 2 };
        scene.label(x, y + above, size, name(seat)).within(8 * size).stroke(Colour::Ground, size / 4).piece(id);
    }
    let doing = match shopper.last_move {
        Some(Err(why)) => why.into(),
        _ => format!("{money} to spend"),
    };
    scene.note(seat, format!("basket {score} · health {health} · {doing}"));
}
