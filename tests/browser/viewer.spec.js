import { expect } from "@playwright/test";
import { copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { oklab } from "../../host/web/assets/colours.js";
import { ROOT, SIXTY_PAINTERS, arena, house } from "./arena.js";
import { MARKUP, MARKUP_BOT, filmText, overflow, recordedSeats, shownSeats, test } from "./fixtures.js";

/** @typedef {import("@playwright/test").Page} Page */

const PAINT = ["paint", ...house("greedy", "hunter", "random")];
const MATCHES = {
  paint: PAINT,
  frequency: ["frequency", ...house("savers", "killer", "paralyzer", "randombot")],
  duel: ["duel", ...house("optimal", "random"), "--set", "rules.vengeance=true"],
  blackfriday: ["blackfriday", ...house("shopper", "shopper", "random")],
  spiders: ["spiders", ...house("attacker", "farmer")],
  "a plugin": [join(ROOT, "example-games/cycles/cycles.wasm"), MARKUP_BOT, MARKUP_BOT],
};

/** @param {string} folder @param {string[]} args */
const play = (folder, args) => JSON.parse(arena(folder, ["play", ...args, "--seed", "1", "--json"]));

/** Plays a match and opens it, paused. @param {Page} page @param {string} folder @param {string[]} args */
async function watch(page, folder, args, address = "#turn=0") {
  const match = play(folder, [...args, "--html", "match.html", "--replay", "match.replay"]);
  await page.goto(pathToFileURL(join(folder, "match.html")) + address);
  await expect(page.locator("#turn")).toContainText("Turn");
  return match;
}

/** @param {Page} page */
const picture = (page) =>
  page.locator(".picture canvas").evaluate((c) => /** @type {HTMLCanvasElement} */ (c).toDataURL());

/** @param {Page} page @param {number} turn */
const expectTurn = (page, turn) => expect(page.locator("#turn")).toContainText(`Turn ${turn} of`);

for (const [game, args] of Object.entries(MATCHES)) {
  test(`${game} ends on the recorded scores, rewinds to its first picture, and fits a phone`, async ({
    page,
    folder,
  }) => {
    const match = await watch(page, folder, args);
    const first = await picture(page);
    await page.getByLabel("Go to the end").click();
    expect(await shownSeats(page)).toEqual(recordedSeats(match));
    expect(await picture(page)).not.toBe(first);
    await page.getByLabel("Go to the start").click();
    expect(await picture(page)).toBe(first);
    await expect(page.locator("#stride")).toBeHidden();
    await page.setViewportSize({ width: 360, height: 700 });
    expect(await overflow(page)).toBe(0);
  });
}

test("a turn in mid-match shows the scores of a match that ended there", async ({ page, folder }) => {
  await watch(page, folder, PAINT);
  await page.getByRole("slider").fill("4");
  expect(await shownSeats(page)).toEqual(recordedSeats(play(folder, [...PAINT, "--set", "rules.rounds=4"])));
});

test("buttons, keys and links move the playhead", async ({ page, folder }) => {
  await watch(page, folder, PAINT, "#turn=50");
  await expectTurn(page, 50);
  for (const [key, turn] of Object.entries({ ArrowRight: 51, "Shift+ArrowLeft": 41, End: 2000, Home: 0 })) {
    await page.keyboard.press(key);
    await expectTurn(page, turn);
  }
  await page.keyboard.press("-");
  await expect(page.getByLabel("Speed")).toHaveValue("20");
  await page.keyboard.press("Space");
  await expect(page.locator("#turn")).not.toContainText("Turn 0 of");
  await page.getByLabel("Pause").click();
  const paused = Number(await page.getByRole("slider").inputValue());
  await page.getByLabel("Step forward").click();
  await expectTurn(page, paused + 1);
  await page.getByLabel("Step back").click();
  await page.locator("#turn").click();
  await page.reload();
  await expectTurn(page, paused);
  await page.getByLabel("Speed").selectOption("1000");
  await page.getByLabel("Play", { exact: true }).click();
  await expectTurn(page, 2000);
  await expect(page.locator("#verdict")).toContainText("win");
});

test("under fog each side has a picture of its own, which a link keeps", async ({ page, folder }) => {
  await watch(page, folder, MATCHES.spiders, "#turn=30");
  const pictures = [await picture(page)];
  for (const index of [1, 2]) {
    await page.getByLabel("Whose view").selectOption({ index });
    pictures.push(await picture(page));
  }
  expect(new Set(pictures).size).toBe(3);
  await page.locator("#turn").click();
  await page.reload();
  await expect.poll(() => picture(page)).toBe(pictures[2]);
});

test("a fault shows with its story, fuel and log, and markup stays text", async ({ page, folder }) => {
  const name = "<img id=injected src=x onerror=alert(1)>";
  copyFileSync(MARKUP_BOT, join(folder, `${name}.wat`));
  await watch(page, folder, ["paint", "house:greedy", `${name}.wat`]);
  await page.getByRole("button", { name }).press("Enter");
  await page.getByRole("button", { name: "Next fault" }).click();
  await expectTurn(page, 3);
  await expect(page.locator("#inspected")).toHaveText(name);
  await expect(page.locator("#log")).toHaveText(MARKUP);
  await expect(page.locator("#fault")).toHaveText(/^trap: .*in <b\/id=injected>/s);
  await expect(page.locator("#fuel")).toHaveText(/Spent [\d.]+ ms of a budget of [\d.]+ ms/);
  await expect(page).toHaveTitle(`paint: greedy vs ${name}`);
  await expect(page.locator("#injected")).toHaveCount(0);

  arena(folder, ["watch", "match.replay", "--html", "public.html", "--no-logs"]);
  const { conduct } = JSON.parse(filmText(join(folder, "public.html")));
  expect(conduct[1].faults[3]).toBe("trap");
  expect(JSON.stringify(conduct)).not.toContain("injected");
});

test("sixty painters fit 2 MB, have distinct colours, and are named when pointed at", async ({ page, folder }) => {
  const match = await watch(page, folder, ["paint", ...SIXTY_PAINTERS], "#turn=2000");
  expect(statSync(join(folder, "match.html")).size).toBeLessThan(2_000_000);
  expect(await shownSeats(page)).toEqual(recordedSeats(match));
  await expect(page.locator("#stride")).toBeHidden();

  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    const colours = await page.evaluate(() => [
      ...[...document.querySelectorAll("#scoreboard .swatch")].map((dot) => {
        const [r, g, b] = (getComputedStyle(dot).backgroundColor.match(/\d+/g) ?? []).map(Number);
        return (r << 16) | (g << 8) | b;
      }),
      parseInt(getComputedStyle(document.body).getPropertyValue("--ground").trim().slice(1), 16),
    ]);
    const labs = colours.map(oklab);
    const gaps = labs.flatMap((a, n) => labs.slice(n + 1).map((b) => Math.hypot(...a.map((part, i) => part - b[i]))));
    expect(labs).toHaveLength(61);
    // Three times the least difference that can be seen.
    expect(Math.min(...gaps)).toBeGreaterThan(0.06);
  }

  const leader = page.locator("#scoreboard button").first();
  const name = await leader.locator(".name").innerText();
  const colour = await leader.locator(".swatch").evaluate((dot) => getComputedStyle(dot).backgroundColor);
  const position = await page.locator(".picture canvas").evaluate((canvas, colour) => {
    const { width, height } = /** @type {HTMLCanvasElement} */ (canvas);
    const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    copy.drawImage(/** @type {HTMLCanvasElement} */ (canvas), 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const has = (/** @type {number} */ n) => `rgb(${data.subarray(4 * n, 4 * n + 3).join(", ")})` === colour;
    const pixel = [...Array(width * height).keys()].find((n) => [0, 1, -1, width, -width].every((by) => has(n + by)));
    return { x: (pixel ?? 0) % width, y: Math.floor((pixel ?? 0) / width) };
  }, colour);
  await page.locator(".picture canvas").click({ position });
  await expect(page.locator(".tip")).toHaveText(name);
  await expect(leader).toHaveAttribute("aria-pressed", "true");
});

test("a very long match is shown every few turns, and still ends on its result", async ({ page, folder }) => {
  const match = await watch(page, folder, [...PAINT, "--set", "rules.rounds=100000"], "#turn=100000");
  await expectTurn(page, 100_000);
  await expect(page.locator("#stride")).toBeVisible();
  expect(Number(await page.getByRole("slider").getAttribute("max"))).toBeLessThanOrEqual(20_000);
  expect(await shownSeats(page)).toEqual(recordedSeats(match));
});

test("--watch gives the page to the user's browser", async ({ folder }) => {
  const [browser, copy] = [join(folder, "browser"), join(folder, "opened.html")];
  writeFileSync(browser, '#!/bin/sh\nmv "$1" opened.html\n', { mode: 0o755 });
  arena(folder, ["play", ...MATCHES.duel, "--watch"], { BROWSER: browser, TMPDIR: folder });
  await expect.poll(() => existsSync(copy)).toBe(true);
  expect(readFileSync(copy, "utf8")).toContain("<title>duel: optimal vs random</title>");
});
