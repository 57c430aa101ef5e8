// The graph search of kernels.rs. It runs as a bot, and under Node.js, where it prints its checksum and its seconds.
const host = /** @type {any} */ (globalThis);
const SIDE = 64;

/** @param {number} searches */
function flood(searches) {
  const open = [];
  const starts = [];
  for (let cell = 0, noise = 1; cell < SIDE * SIDE; cell++) {
    const inside = [cell % SIDE, Math.floor(cell / SIDE)].every((at) => at > 0 && at < SIDE - 1);
    open.push(inside && noise >>> 30 > 0);
    if (open[cell]) starts.push(cell);
    noise = (Math.imul(noise, 1664525) + 1013904223) >>> 0;
  }
  const distance = new Int32Array(SIDE * SIDE);
  const steps = [-1, 1, -SIDE, SIDE];
  let total = 0;
  for (let search = 0; search < searches; search++) {
    const queue = [starts[search % starts.length]];
    distance.fill(-1)[queue[0]] = 0;
    for (let next = 0; next < queue.length; next++) {
      const cell = queue[next];
      total += distance[cell];
      for (let step = 0; step < 4; step++) {
        const neighbour = cell + steps[step];
        if (open[neighbour] && distance[neighbour] < 0) {
          distance[neighbour] = distance[cell] + 1;
          queue.push(neighbour);
        }
      }
    }
  }
  return total;
}

/**
 * A match of N rounds makes N - 1 searches.
 * @param {{round: number, rounds: number}} view
 */
// eslint-disable-next-line no-unused-vars
function turn(view) {
  if (view.round === 1) host.console.log(flood(view.rounds - 1));
  return "wait";
}

if (host.process) {
  const started = host.performance.now();
  host.console.log(`${flood(Number(host.process.argv[2]))} ${(host.performance.now() - started) / 1000}`);
}
