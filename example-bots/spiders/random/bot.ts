// Sends each hero towards a random point, and now and then casts a random spell.
// arena: stack = 2KiB
import { Command, View, random } from "./arena";

export function turn(view: View): Command[] {
  return [command(view), command(view), command(view)];
}

function command(view: View): Command {
  const x = random.below(17631);
  const y = random.below(9001);
  const id = view.monsters.length ? view.monsters[random.below(view.monsters.length)].id : view.heroes[0].id;
  const pick = random.below(12);
  if (pick == 0) return Command.wind(x, y);
  if (pick == 1) return Command.shield(id);
  if (pick == 2) return Command.control(id, x, y);
  return Command.move(x, y);
}
