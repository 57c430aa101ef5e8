let hash = 0;

function turn(view) {
  const last = view.players.at(-1);
  for (const seen of [view.round, view.me.x, view.me.y, view.board[view.me.y][last.x]]) hash = (hash * 31 + seen) >>> 0;
  return ["up", "down", "left", "right"][(hash >>> 7) % 4];
}

function finish(view, ranks) {
  console.log(hash, ranks.mine, ranks.all.length);
}
