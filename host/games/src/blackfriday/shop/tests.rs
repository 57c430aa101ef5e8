use super::Move::{Down, Left, Pick, Right, Up, Use};
use super::*;

/// A shop that never restocks, with fresh shoppers on these tiles and these items as (x, y, price, discount).
fn shop(starts: &[(i32, i32)], items: &[(i32, i32, i32, i32)]) -> Shop {
    let map = Map::parse("t\n0\nxxxxxxx\nx__#_ox\nx_____x\nxxxxxxx").unwrap();
    let mut shop = Shop::new(map.into(), Random::new([1; 32]));
    for (id, &(x, y)) in starts.iter().enumerate() {
        shop.join(&id.to_string()).unwrap();
        shop.arriving[id].position = Position { x, y };
    }
    shop.admit();
    shop.items =
        items.iter().map(|&(x, y, price, discount)| Item { position: Position { x, y }, price, discount }).collect();
    shop
}

/// Moves the first shopper once a round while the rest stand by, and returns its health after each.
fn walk(shop: &mut Shop, moves: impl IntoIterator<Item = Move>) -> Vec<i32> {
    let health_after = |chosen| {
        shop.play_round(|shopper| if shopper.id == 0 { Attempt::Move(chosen) } else { Attempt::Excused });
        shop.shoppers.iter().chain(&shop.departed).find(|shopper| shopper.id == 0).unwrap().health
    };
    moves.into_iter().map(health_after).collect()
}

/// One round, with a move for each id.
fn play_in(shop: &mut Shop, order: &[usize], moves: &[Move]) {
    shop.order = order.into();
    shop.play_in_order(|shopper| Attempt::Move(moves[shopper.id as usize]));
}

fn pacing(moves: usize) -> impl Iterator<Item = Move> {
    [Right, Left].into_iter().cycle().take(moves)
}

fn arm(shop: &mut Shop, shopper: usize) {
    shop.shoppers[shopper].weapons.push_back(Item { position: shop.map.exit, price: 4000, discount: 85 });
}

fn healths(shop: &Shop) -> Vec<i32> {
    shop.shoppers.iter().map(|shopper| shopper.health).collect()
}

#[test]
fn walls_and_traps_hurt_on_the_way_out() {
    let mut shop = shop(&[(1, 1)], &[]);
    assert_eq!(walk(&mut shop, [Up, Right, Right, Right, Right]), [80, 80, 70, 70, 70]);
    let run = &shop.finished[0];
    assert_eq!((run.position, run.moves, shop.round, shop.shoppers.len()), (Position { x: 5, y: 1 }, 5, 6, 0));
}

#[test]
fn a_repeated_move_runs_into_the_wall() {
    let mut shop = shop(&[(1, 2)], &[]);
    assert_eq!(walk(&mut shop, [Right; 5]), [100, 100, 100, 100, 80]);
    assert_eq!(shop.shoppers[0].position, Position { x: 5, y: 2 });
}

#[test]
fn every_fiftieth_move_tires_unless_it_is_a_fault() {
    let mut paced = shop(&[(1, 2)], &[]);
    let health = walk(&mut paced, pacing(500));
    assert_eq!([health[48], health[49], health[498]], [100, 90, 10]);
    assert_eq!((paced.shoppers.len(), paced.finished.len(), paced.departed[0].status), (0, 0, Status::Dead));
    assert_eq!(walk(&mut shop(&[(1, 2)], &[]), pacing(49).chain([Down]))[49], 80);
}

#[test]
fn a_bigger_discount_takes_more_picks() {
    let mut shop = shop(&[(1, 1)], &[(1, 1, 999, 35)]);
    for expected in [(1, 5000, 0, 100), (2, 5000, 0, 100), (0, 4350, 999, 100), (0, 4350, 999, 80)] {
        walk(&mut shop, [Pick]);
        let shopper = &shop.shoppers[0];
        assert_eq!((shopper.picked, shopper.money, shopper.score, shopper.health), expected);
    }
}

#[test]
fn picking_what_one_cannot_afford_is_a_fault() {
    let mut shop = shop(&[(1, 1)], &[(1, 1, 5000, 10), (2, 1, 1000, 10)]);
    assert_eq!(walk(&mut shop, [Pick, Right, Pick]), [100, 100, 80]);
    assert_eq!((shop.shoppers[0].money, shop.items.len()), (500, 1));
}

#[test]
fn a_potion_heals_up_to_the_cap_and_staying_on_a_trap_is_free() {
    let mut shop = shop(&[(2, 1)], &[(2, 1, 0, 0), (3, 1, 0, 0)]);
    shop.shoppers[0].health = 90;
    assert_eq!(walk(&mut shop, [Pick]), [100]);
    shop.shoppers[0].health = 50;
    assert_eq!(walk(&mut shop, [Right, Pick]), [40, 60]);
}

#[test]
fn a_weapon_drains_the_farthest_shopper() {
    let mut shop = shop(&[(1, 1), (2, 2), (5, 2)], &[(1, 1, 4000, 85)]);
    shop.shoppers[0].health = 30;
    walk(&mut shop, [Pick; 8]);
    assert_eq!((shop.shoppers[0].money, shop.shoppers[0].score), (4400, 4000));
    walk(&mut shop, [Use]);
    assert_eq!((healths(&shop), shop.shoppers[0].score, shop.shoppers[0].weapons.len()), (vec![80, 100, 50], 4000, 0));
    assert_eq!(shop.shots, [Shot { from: Position { x: 1, y: 1 }, to: Position { x: 5, y: 2 }, age: 1 }]);
    walk(&mut shop, [Down]);
    assert_eq!(shop.shots[0].age, 2);
    walk(&mut shop, [Up]);
    assert_eq!(shop.shots, []);
}

#[test]
fn using_a_weapon_alone_is_a_fault_that_keeps_it() {
    let mut shop = shop(&[(1, 1)], &[]);
    arm(&mut shop, 0);
    assert_eq!((walk(&mut shop, [Use]), shop.shoppers[0].weapons.len()), (vec![80], 1));
}

#[test]
fn the_first_to_finish_picking_gets_the_item() {
    let mut shop = shop(&[(1, 1), (1, 1)], &[(1, 1, 1000, 20)]);
    play_in(&mut shop, &[0, 1], &[Pick, Pick]);
    play_in(&mut shop, &[1, 0], &[Pick, Pick]);
    assert_eq!((healths(&shop), shop.shoppers[0].money, shop.shoppers[1].money), (vec![80, 100], 5000, 4200));
}

#[test]
fn reaching_the_exit_counts_even_with_no_health_left() {
    let mut shop = shop(&[(4, 1)], &[]);
    (shop.shoppers[0].health, shop.shoppers[0].moves) = (10, 49);
    walk(&mut shop, [Right]);
    assert_eq!(shop.finished[0].health, 0);
}

#[test]
fn offers_come_at_the_stated_rates() {
    let (mut random, mut counts) = (Random::new([2; 32]), [0_i32; 3]);
    for (price, discount) in (0..500_000).filter_map(|_| Item::draw_offer(&mut random)) {
        let item = Item { position: Position { x: 0, y: 0 }, price, discount };
        assert!((price, discount) == (0, 0) || ((100..=5000).contains(&price) && (10..=90).contains(&discount)));
        counts[item.kind() as usize] += 1;
    }
    for (count, original) in counts.into_iter().zip([33_825, 49_969, 11_079_i32]) {
        // Three standard deviations of the difference between two such counts.
        assert!((count - original).pow(2) < 9 * 2 * original, "{counts:?}");
    }
}

#[test]
fn costs_are_exact() {
    assert_eq!(Item { position: Position { x: 0, y: 0 }, price: 100, discount: 29 }.cost(), 71);
}

#[test]
fn a_shot_counts_at_once_and_the_dead_do_not_move() {
    for (health, expected) in [(100, vec![100, 30]), (50, vec![100])] {
        let mut shop = shop(&[(1, 1), (4, 2)], &[]);
        arm(&mut shop, 0);
        shop.shoppers[1].health = health;
        play_in(&mut shop, &[0, 1], &[Use, Down]);
        assert_eq!(healths(&shop), expected);
        assert!(shop.departed.iter().all(|dead| dead.moves == 0));
    }
}

#[test]
fn a_tie_for_farthest_goes_to_the_earlier_mover_who_keeps_its_picks() {
    let mut shop = shop(&[(1, 1), (4, 2), (4, 2)], &[(4, 2, 1000, 50)]);
    arm(&mut shop, 0);
    shop.shoppers[0].picked = 1;
    play_in(&mut shop, &[2, 0, 1], &[Use, Pick, Pick]);
    assert_eq!(healths(&shop), [100, 100, 50]);
    assert_eq!(shop.shoppers.iter().map(|shopper| shopper.picked).collect::<Vec<_>>(), [0, 1, 1]);
}

#[test]
fn a_name_may_come_back_and_keeps_its_best_run() {
    let mut shop = shop(&[], &[]);
    for score in [5, 9, 7] {
        shop.join("a").unwrap();
        assert!(shop.join("a").is_err() && shop.shoppers.is_empty());
        (shop.arriving[0].position, shop.arriving[0].score) = (Position { x: 4, y: 1 }, score);
        shop.play_round(|_| Attempt::Move(Right));
    }
    assert_eq!(shop.finished.iter().map(|run| run.score).collect::<Vec<_>>(), [9]);
    assert!(shop.join("").is_err() && shop.join(&"ä".repeat(21)).is_err());
    let id = shop.join(&"ä".repeat(20)).unwrap().id;
    shop.play_round(|_| Attempt::Missed);
    assert_eq!(healths(&shop), [80]);
    shop.leave(id);
    assert_eq!((shop.shoppers.len(), shop.finished.len()), (0, 1));
}

#[test]
fn items_fill_distinct_tiles_that_lead_to_the_exit() {
    let mut shop = Shop::new(Map::parse("t\n3\n_#o_x__").unwrap().into(), Random::new([3; 32]));
    for _ in 0..200 {
        shop.play_round(|_| Attempt::Excused);
    }
    let mut columns: Vec<_> = shop.items.iter().map(|item| item.position.x).collect();
    columns.sort_unstable();
    assert_eq!(columns, [0, 1, 3]);
}
