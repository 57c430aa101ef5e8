// Follows the nearest player whose paint it can overwrite or erase, and spoils the trail.
// arena: stack = 2KiB
import { Move, View, random } from "./arena";

const ROUNDS_PER_CHOICE = 32;

/** An index into the players, which is cheap to keep and is wrong only briefly after an elimination. */
let prey = -1;

export function turn(view: View): Move {
  if (view.round % ROUNDS_PER_CHOICE == 1 || prey >= view.players.length) prey = choosePrey(view);
  const me = view.me;
  let best = Move.Wait;
  let bestScore = i32.MIN_VALUE;
  for (let step = Move.Up; step <= Move.Right; step++) {
    const x = me.x + i32(step == Move.Right) - i32(step == Move.Left);
    const y = me.y + i32(step == Move.Down) - i32(step == Move.Up);
    if (!view.board.contains(x, y)) continue;
    let score = 4 * spoils(me.id, view.board.at(x, y)) + random.below(4);
    if (prey >= 0) {
      // Standing on the prey would blank the cell, so it stays a step behind.
      const target = view.players[prey];
      score -= 3 * abs(abs(target.x - x) + abs(target.y - y) - 1);
    }
    if (score > bestScore) {
      best = step;
      bestScore = score;
    }
  }
  return best;
}

/** What painting a cell is worth: 3 for stealing it, 2 for a blank and 1 for erasing it. */
function spoils(me: i32, owner: i32): i32 {
  if (owner == 0) return 2;
  if (owner == me) return 0;
  const reaction = abs(me - owner) % 3;
  return reaction == 0 ? 3 : i32(reaction == 1);
}

function choosePrey(view: View): i32 {
  const me = view.me;
  let chosen = -1;
  let lowestCost = i32.MAX_VALUE;
  for (let index = 0; index < view.players.length; index++) {
    const other = view.players[index];
    const worth = spoils(me.id, other.id);
    // Anyone to steal from comes before anyone to erase.
    const cost = abs(other.x - me.x) + abs(other.y - me.y) - 2 * view.board.width * worth;
    if (worth > 0 && cost < lowestCost) {
      chosen = index;
      lowestCost = cost;
    }
  }
  return chosen;
}
