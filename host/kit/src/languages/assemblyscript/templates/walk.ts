const STEPS = [$TYPE.Up, $TYPE.Down, $TYPE.Left, $TYPE.Right];
const DX = [0, 0, -1, 1];
const DY = [-1, 1, 0, 0];

// A random step onto an open cell, since this game forbids some moves.
function wander(view: View): $TYPE {
  let step = random.below(4);
  for (let tried = 0; tried < 4; tried++, step = (step + 1) % 4) {
    const x = view.me.x + DX[step];
    const y = view.me.y + DY[step];
    if (view.$GRID.contains(x, y) && view.$GRID.at(x, y) == 0) break;
  }
  return STEPS[step];
}
