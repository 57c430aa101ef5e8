// Wanders, picks whatever it steps on and can afford, and uses any weapon. It leaves only by accident.
// arena: stack = 2KiB
import { Move, View, random } from "./arena";

const WALL: u8 = 1;

export function turn(view: View): Move {
  const me = view.me;
  if (me.weapons > 0 && view.players.length > 1) return Move.Use;
  for (let index = 0; index < view.items.length; index++) {
    const item = view.items[index];
    if (item.x == me.x && item.y == me.y && item.cost <= me.money) return Move.Pick;
  }
  // Every shopper's tile leads to the exit, so some step is open.
  let step: Move;
  do step = random.below(4);
  while (!isOpen(view, step));
  return step;
}

function isOpen(view: View, step: Move): bool {
  const x = view.me.x + i32(step == Move.Right) - i32(step == Move.Left);
  const y = view.me.y + i32(step == Move.Down) - i32(step == Move.Up);
  return view.tiles.contains(x, y) && view.tiles.at(x, y) != WALL;
}
