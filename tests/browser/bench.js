// Measures the viewer and the report: `node tests/browser/bench.js`, once `scripts/test-browser.sh` has been run.

import { chromium } from "@playwright/test";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { SIXTY_PAINTERS, arena, house, launchOptions } from "./arena.js";

const folder = mkdtempSync(join(tmpdir(), "arena-bench-"));

/** @param {string[]} args */
function seconds(args) {
  const start = performance.now();
  arena(folder, args);
  return ((performance.now() - start) / 1000).toFixed(2);
}

/** Runs in the page: the milliseconds from each move of the slider until its picture is painted, slowest last. */
async function timeSeeks() {
  const slider = /** @type {HTMLInputElement} */ (document.getElementById("scrub"));
  const times = [];
  for (const part of [1, 0, 1, 0.5, ...Array.from({ length: 36 }, (_, n) => (n * 0.618) % 1)]) {
    const start = performance.now();
    slider.valueAsNumber = Math.round(part * Number(slider.max));
    slider.dispatchEvent(new Event("input"));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(Math.round(performance.now() - start));
  }
  return times.sort((a, b) => a - b);
}

const browser = await chromium.launch(launchOptions);
const matches = { paint: SIXTY_PAINTERS, frequency: house("testbot", "randombot", "paralyzer", "savers", "killer") };
for (const [game, bots] of Object.entries(matches)) {
  arena(folder, ["play", game, ...bots, "--seed", "1", "--replay", "match.replay"]);
  const [file, page] = [join(folder, "match.html"), await browser.newPage()];
  const writing = seconds(["watch", "match.replay", "--html", file]);
  await page.goto(`${pathToFileURL(file)}#turn=0`, { waitUntil: "commit" });
  const shown = await page.waitForFunction(() => document.querySelector("#scoreboard li") && performance.now());
  const [first, seeks] = [Math.round(Number(await shown.jsonValue())), await page.evaluate(timeSeeks)];
  console.log(`${game}, ${bots.length} bots: ${Math.round(statSync(file).size / 1000)} kB, written in ${writing} s`);
  console.log(`  first frame ${first} ms; seek ${seeks[seeks.length / 2]} ms median, ${seeks.at(-1)} ms worst`);
  await page.close();
}
await browser.close();

const painters = house("random", "greedy", "hunter", "learner").map((path) => `[[bots]]\npath = "${path}"`);
const terms = ['game = "paint"', "matches = 10000", 'storage = "match"'];
writeFileSync(join(folder, "tournament.toml"), [...terms, ...painters].join("\n"));
arena(folder, ["run", "--out", "results", "--seed", "1"]);
console.log(`report of 10,000 Paint matches: ${seconds(["report", "results"])} s`);
rmSync(folder, { recursive: true });
