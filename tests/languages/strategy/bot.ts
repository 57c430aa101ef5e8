import { Move, Ranks, View, log } from "./arena";

let hash: u32 = 0;

export function turn(view: View): Move {
  const last = view.players[view.players.length - 1];
  const seen = [view.round, view.me.x, view.me.y, <i32>view.board.at(last.x, view.me.y)];
  for (let at = 0; at < seen.length; at++) hash = hash * 31 + seen[at];
  return <Move>((hash >> 7) % 4);
}

export function finish(view: View, ranks: Ranks): void {
  log(`${hash} ${ranks.mine} ${ranks.all.length}`);
}
