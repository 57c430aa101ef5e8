import { Order, Ranks, View, clock, fuelLeft, log, storage } from "./arena";

export function turn(view: View): Order[] {
  const cell = view.cells.at(68, 49);
  const flags = i32(view.flags[1]) + 2 * i32(cell.lit) + 4 * i32(cell.wet) + 8 * i32(view.ready);
  return [view.orders[1], Order.go(flags + 16 * cell.shade + cell.depth + view.numbers[2], view.last.y)];
}

export function finish(view: View, ranks: Ranks): void {
  const kept = String.UTF8.encode("kept");
  assert(storage.set("c", kept) && storage.set("a", kept) && storage.set("b", kept));
  assert(storage.remove("b") && !storage.get("b") && fuelLeft() > 0 && clock() > 0 && Math.random() < 1);
  log(`${storage.keys().join("")} ${String.UTF8.decode(storage.get("a")!)}`);
  throw new Error("on purpose");
}
