const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

// A random step onto an open cell, since this game forbids some moves.
function wander(view) {
  const { x, y } = view.me;
  const open = Object.keys(STEPS).filter((step) => view.$GRID[y + STEPS[step][1]]?.[x + STEPS[step][0]] === 0);
  return open[Math.floor(Math.random() * open.length)] ?? "up";
}
