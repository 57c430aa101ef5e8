// What `arena build` compiles: the turn exports, around the functions that the bot exports.
import * as bot from "./BOT";
import { _lend, _ranks, _reply, _view } from "./arena";

export function MARKER(): void {}

export function arena_block(size: usize): usize {
  return _lend(size);
}

export function arena_turn(shared: usize, own: usize, action: usize): void {
  _reply(action, bot.turn(_view(shared, own)));
}

export function arena_finish(shared: usize, own: usize, all: usize, seats: i32, mine: i32): void {
  if (isDefined(bot.finish)) bot.finish(_view(shared, own), _ranks(all, seats, mine));
}
