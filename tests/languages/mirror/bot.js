function turn({ orders, flags, cells, last, ready, numbers }) {
  const { lit, wet, shade, depth } = cells[49][68];
  const x = flags[1] + 2 * lit + 4 * wet + 8 * ready + 16 * ["dark", "grey", "light"].indexOf(shade);
  return [orders[1], { go: { x: x + depth + numbers[2], y: (last.go ?? last.cast)?.y ?? 0 } }];
}

function finish() {
  for (const key of "cab") arena.storage.set(key, "kept");
  arena.storage.remove("b");
  console.log(arena.storage.keys().join(""), arena.storage.get("a"));
  throw new Error("on purpose");
}
