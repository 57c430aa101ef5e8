// What every test gets: a folder of its own, and a page that must raise no error and ask for nothing from outside.

import { test as base, expect } from "@playwright/test";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { ROOT } from "./arena.js";

/** A site is read from the test's folder, so nothing is sent to this address. */
export const SITE = "http://report.test/";
const STRICT_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'";

export const MARKUP_BOT = join(ROOT, "tests/browser/markup.wat");
/** What that bot logs in each turn. */
export const MARKUP = "</script><img id=injected src=x onerror=alert(1)>";

/** @type {ReturnType<typeof base.extend<{folder: string}>>} */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  folder: async ({}, use, info) => {
    mkdirSync(info.outputDir, { recursive: true });
    await use(info.outputDir);
  },
  page: async ({ page }, use, info) => {
    /** @type {string[]} */
    const problems = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("dialog", (dialog) => problems.push(dialog.message()));
    await page.route(/^https?:/, (route) => {
      const url = route.request().url();
      if (!url.startsWith(SITE)) {
        problems.push(`a request for ${url}`);
        return route.abort();
      }
      const path = join(info.outputDir, "site", new URL(url).pathname);
      return route.fulfill({ path, headers: { "content-security-policy": STRICT_POLICY } });
    });
    await use(page);
    expect(problems).toEqual([]);
  },
});

/** @typedef {import("@playwright/test").Page} Page */

/** Each seat's name, rank and score on the scoreboard. @param {Page} page */
export function shownSeats(page) {
  return page.locator("#scoreboard button").evaluateAll((rows) =>
    rows
      .sort((a, b) => Number(a.dataset.seat) - Number(b.dataset.seat))
      .map((row) => [".name", ".rank", ".score"].map((part) => row.querySelector(part)?.textContent ?? ""))
      .map(([bot, rank, score]) => ({ bot, rank: Number(rank), score: Number(score.replaceAll(",", "")) })),
  );
}

/** The same from the command line's JSON. @param {{seats: {bot: string, rank: number, score: number}[]}} match */
export function recordedSeats({ seats }) {
  const isShared = (/** @type {string} */ bot) => seats.filter((other) => other.bot === bot).length > 1;
  return seats.map(({ bot, rank, score }, seat) => ({ bot: isShared(bot) ? `${bot} #${seat}` : bot, rank, score }));
}

/** @param {Page} page */
export const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

/** The film in a page's file, as JSON text. @param {string} file */
export function filmText(file) {
  const packed = readFileSync(file, "utf8").match(/id="film">([^<]*)/)?.[1] ?? "";
  return inflateSync(Buffer.from(packed, "base64")).toString();
}
