import { expect } from "@playwright/test";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { arena, house } from "./arena.js";
import { MARKUP, MARKUP_BOT, SITE, filmText, overflow, recordedSeats, shownSeats, test } from "./fixtures.js";

/** @typedef {{bot: string, rank: number, matches: number, faults: number}} Row */

const DUELLISTS = house("optimal", "random", "combo", "risk", "healthy").map((path) => `path = "${path}"`);
const PAINT = 'game = "paint"\nmatches = 12\n[rules]\nrounds = 50';
const PAINTERS = ['path = "house:learner"', `path = ${JSON.stringify(MARKUP_BOT)}\nname = "</a><b id=injected>"`];

/** Runs a tournament into `results`. @param {string} folder @param {string} terms @param {string[]} bots @param {string[]} options */
function run(folder, terms, bots, ...options) {
  writeFileSync(join(folder, "tournament.toml"), [terms, ...bots].join("\n[[bots]]\n"));
  return JSON.parse(arena(folder, ["run", "--out", "results", "--seed", "1", "--json", ...options]));
}

/** @param {string} folder @param {string[]} options */
const report = (folder, ...options) => arena(folder, ["report", "results", "--out", "site", ...options]);

/** All the films of the site, as text. @param {string} folder */
function films(folder) {
  return readdirSync(join(folder, "site/matches")).map((file) => filmText(join(folder, "site/matches", file)));
}

test("the report has the recorded standings, matches and digest, under a strict policy", async ({ page, folder }) => {
  const recorded = run(folder, 'game = "duel"\nformat = "round-robin"\nmatches = 40', DUELLISTS);
  /** @type {Row[]} */
  const rows = recorded.standings;
  report(folder);
  await page.goto(`${SITE}index.html`);
  await expect(page.locator(".standings tbody th")).toHaveText(rows.map((row) => row.bot));
  await expect(page.locator(".standings .rank")).toHaveText(rows.map((row) => String(row.rank)));
  await expect(page.locator(".standings .matches")).toHaveText(rows.map((row) => String(row.matches)));
  await expect(page.locator(".standings .interval")).toHaveCount(15);
  await expect(page.locator("#seats tbody tr")).toHaveCount(2);
  const [above, level, below] = recorded.head_to_head[0][1];
  const share = String(Math.round((100 * (above + level / 2)) / (above + level + below)));
  await expect(page.locator(".heat-map tbody td").nth(1)).toHaveText(share);
  const command = await page.locator("#verification pre").innerText();
  expect(command).toContain(recorded.digest);
  arena(folder, command.replace("DIR", "results").split(" ").slice(1));

  await page.setViewportSize({ width: 360, height: 700 });
  expect(await overflow(page)).toBe(0);
  await page.locator(".standings a").last().click();
  await expect(page.locator("#rank")).toHaveText(String(rows[4].rank));
  expect(await overflow(page)).toBe(0);
  await page.locator("#rivals a").first().click();
  await page.locator("a.match").first().click();
  await page.getByLabel("Go to the end").click();
  const matches = arena(folder, ["replay", "results", "--json"]).trim().split("\n");
  const match = JSON.parse(matches[Number(page.url().match(/(\d+)\.html/)?.[1])]);
  expect(await shownSeats(page)).toEqual(recordedSeats(match));
  await expect(page.locator("#fuel-chart")).toBeVisible();
  await page.locator(".site a").click();
  await expect(page).toHaveURL(`${SITE}index.html`);
});

test("a knockout has its bracket, and the site works from disk", async ({ page, folder }) => {
  const { standings } = run(folder, 'game = "duel"\nformat = "knockout"\nmatches = 6', DUELLISTS);
  report(folder);
  await page.goto(String(pathToFileURL(join(folder, "site/index.html"))));
  await expect(page.locator(".bracket h3")).toHaveText(["Quarter-finals", "Semi-finals", "Final"]);
  await expect(page.locator(".bracket .won span").last()).toHaveText(standings[0].bot);
  await page.locator("a.match").first().click();
  await expect(page.locator("#scoreboard li")).toHaveCount(2);
});

test("logs and storage are published only while asked for, and markup stays text", async ({ page, folder }) => {
  const { standings } = run(folder, PAINT, PAINTERS);
  const entries = () => [0, 1].map((entry) => readFileSync(join(folder, `site/entries/${entry}.html`), "utf8")).join();
  report(folder, "--logs", "--storage", "--match", "10", "--match", "11", "--title", MARKUP);
  expect(films(folder).join()).toContain(MARKUP);
  expect(entries()).toContain('id="storage"');
  for (const path of ["matches/11.html", "index.html", "entries/1.html", "entries/0.html"]) {
    await page.goto(SITE + path);
    await expect(page.locator("main")).toContainText("</a><b id=injected>");
    await expect(page.locator("#injected")).toHaveCount(0);
  }
  await expect(page.locator("#faults .fault")).toHaveText(String(standings[1].faults));

  report(folder, "--highlights", "1");
  const [film, ...stale] = films(folder);
  expect(stale).toEqual([]);
  expect(film).toContain("trap");
  expect(JSON.stringify(JSON.parse(film).conduct)).not.toContain("injected");
  expect(entries()).not.toContain('id="storage"');
});

test("an export has its matches, without fuel by turn", async ({ page, folder }) => {
  run(folder, PAINT, PAINTERS);
  arena(folder, ["export", "results", "--out", "public"]);
  expect(() => arena(folder, ["report", "public", "--logs"])).toThrow("public is an export");
  arena(folder, ["report", "public", "--out", "site"]);
  await page.goto(`${SITE}index.html`);
  await page.locator("a.match").first().click();
  await page.getByRole("button", { name: "Next fault" }).click();
  await expect(page.locator("#scoreboard .fault")).toHaveText("trap");
  await expect(page.locator("#fuel-chart")).toBeHidden();
});

test("an unfinished tournament of 500 entries says so, and has no digest", async ({ page, folder }) => {
  const terms = 'game = "duel"\nseats = 2\nmatches = 250\nstorage = "match"';
  run(folder, terms, ['path = "house:risk"', 'path = "house:random"\ncopies = 499'], "--shard", "0/2");
  report(folder);
  await page.goto(`${SITE}index.html`);
  await expect(page.locator("#unfinished")).toContainText("of its 250 matches");
  await expect(page.locator(".standings tbody tr")).toHaveCount(500);
  await expect(page.locator("#verification pre")).toHaveCount(0);
  await page.locator(".standings a").last().click();
  await expect(page.locator("header")).toContainText("0 played");
});

test("a report does not replace another site", ({ folder }) => {
  run(folder, PAINT, PAINTERS);
  mkdirSync(join(folder, "site"));
  writeFileSync(join(folder, "site/index.html"), "mine");
  expect(() => report(folder)).toThrow("not a report");
  expect(readFileSync(join(folder, "site/index.html"), "utf8")).toBe("mine");
});
