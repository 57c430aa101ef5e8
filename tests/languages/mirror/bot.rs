mod arena;
use arena::*;

#[derive(Default)]
struct Mirror;

impl Bot for Mirror {
    fn turn(&mut self, view: &View) -> [Order; 2] {
        let Cell { lit, wet, shade, depth, .. } = view.cells[(68, 49)];
        let flags = view.flags[1].0 as i32 + 2 * lit as i32 + 4 * wet as i32 + 8 * view.ready as i32;
        let y = match view.last {
            Order::Wait => 0,
            Order::Go { y, .. } | Order::Cast { y } => y,
        };
        [view.orders[1], Order::Go { x: flags + 16 * shade as i32 + depth + view.numbers[2], y }]
    }

    fn finish(&mut self, _: &View, _: Ranks) {
        for key in ["c", "a", "b"] {
            storage::set(key, b"kept").unwrap();
        }
        assert!(storage::remove("b") && storage::get("b").is_none() && fuel_left() > 0 && !clock().is_zero());
        log!("{} {}", storage::keys().collect::<String>(), String::from_utf8(storage::get("a").unwrap()).unwrap());
        panic!("on purpose");
    }
}

bot!(Mirror);
