// Moves a random number of a random piece in a random direction, as `randombot` does.
// arena: stack = 2KiB
import { Nudge, View, random } from "./arena";

export function turn(view: View): Nudge {
  return new Nudge(random.below(view.pieces.length), random.below(2), random.below(2));
}
