//! The JSON of the original server, which existing clients read.

use arena_games::blackfriday::{self as rules, Kind, Move, Shop, Shopper, Shot};
use axum::body::Bytes;
use serde::Serialize;

pub fn bytes(value: &impl Serialize) -> Bytes {
    serde_json::to_vec(value).expect("plain data").into()
}

pub fn read_move(word: &str) -> Option<Move> {
    Some(match word {
        "UP" => Move::Up,
        "DOWN" => Move::Down,
        "LEFT" => Move::Left,
        "RIGHT" => Move::Right,
        "PICK" => Move::Pick,
        "USE" => Move::Use,
        _ => return None,
    })
}

#[derive(Serialize)]
pub struct Registration<'a> {
    pub id: String,
    pub player: Player<'a>,
    pub map: Map<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GameState<'a> {
    players: Vec<Player<'a>>,
    finished_players: Vec<Player<'a>>,
    items: Vec<Item>,
    round: u32,
    shooting_lines: Vec<Line>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Player<'a> {
    name: &'a str,
    position: Position,
    score: i32,
    money: i32,
    state: &'static str,
    time_in_state: i32,
    usable_items: Vec<Item>,
    action_count: i32,
    health: i32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    price: i32,
    discount_percent: i32,
    position: Position,
    r#type: &'static str,
    is_usable: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Map<'a> {
    width: usize,
    height: usize,
    max_item_count: usize,
    tiles: Vec<String>,
    name: &'a str,
    exit: Position,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    from_position: Position,
    to_position: Position,
    age: i32,
}

#[derive(Serialize)]
struct Position {
    x: i32,
    y: i32,
}

impl<'a> From<&'a Shop> for GameState<'a> {
    fn from(shop: &'a Shop) -> Self {
        GameState {
            players: shop.shoppers().iter().map(Player::from).collect(),
            finished_players: shop.finished().iter().map(Player::from).collect(),
            items: shop.items().iter().map(Item::from).collect(),
            round: shop.round(),
            shooting_lines: shop.shots().iter().map(Line::from).collect(),
        }
    }
}

impl<'a> From<&'a Shopper> for Player<'a> {
    fn from(shopper: &'a Shopper) -> Self {
        Player {
            name: &shopper.name,
            position: shopper.position.into(),
            score: shopper.score,
            money: shopper.money,
            state: if shopper.picked > 0 { "PICK" } else { "MOVE" },
            time_in_state: shopper.picked,
            usable_items: shopper.weapons.iter().map(Item::from).collect(),
            action_count: shopper.moves,
            health: shopper.health,
        }
    }
}

impl From<&rules::Item> for Item {
    fn from(item: &rules::Item) -> Item {
        Item {
            price: item.price,
            discount_percent: item.discount,
            position: item.position.into(),
            r#type: match item.kind() {
                Kind::Junk => "JUST_SOME_JUNK",
                Kind::Potion => "POTION",
                Kind::Weapon => "WEAPON",
            },
            is_usable: item.kind() == Kind::Weapon,
        }
    }
}

impl<'a> From<&'a rules::Map> for Map<'a> {
    fn from(map: &'a rules::Map) -> Self {
        Map {
            width: map.width(),
            height: map.height(),
            max_item_count: map.max_items,
            tiles: map.rows().map(|row| row.iter().map(|tile| tile.letter()).collect()).collect(),
            name: &map.name,
            exit: map.exit.into(),
        }
    }
}

impl From<&Shot> for Line {
    fn from(shot: &Shot) -> Line {
        Line { from_position: shot.from.into(), to_position: shot.to.into(), age: shot.age }
    }
}

impl From<rules::Position> for Position {
    fn from(rules::Position { x, y }: rules::Position) -> Position {
        Position { x, y }
    }
}
