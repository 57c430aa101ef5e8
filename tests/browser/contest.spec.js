import { expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT, arena } from "./arena.js";
import { MARKUP, MARKUP_BOT, overflow, shownSeats, test } from "./fixtures.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @type {import("node:child_process").ChildProcess | undefined} */
let server;
/** @type {string[]} */
const problems = [];

async function stop() {
  if (server?.kill()) expect(await once(server, "exit")).toEqual([0, null]);
  server = undefined;
}

/** Starts the folder's contest, or starts it again. @param {string} folder @param {string} settings */
async function serve(folder, settings) {
  await stop();
  const bots = "bots = [{ path = 'house:random' }, { path = 'house:greedy' }]";
  const file = `game = 'paint'\nmatches = 30\nrules.rounds = 60\n${bots}\n[contest]\nname = 'Test Cup'\n${settings}`;
  writeFileSync(join(folder, "contest.toml"), file);
  const args = ["serve", "contest.toml", "--listen", "127.0.0.1:0", "--out", "contest", "--json"];
  const binary = process.env.ARENA ?? join(ROOT, "target/release/arena");
  const started = spawn(binary, args, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  server = started;
  for await (const line of createInterface(started.stdout)) return JSON.parse(line);
  throw new Error("the server did not start");
}

/** A browser of its own, in which a breach of the content security policy is a problem. */
async function visit(/** @type {import("@playwright/test").Browser} */ browser, /** @type {string} */ url) {
  const page = await (await browser.newContext()).newPage();
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => problems.push(dialog.message()));
  await page.goto(url);
  return page;
}

/** @param {Page} page @param {string | RegExp} name */
const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
/** @param {Page} page @param {string} name */
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

/** @param {Page} page @param {string} name */
async function signUp(page, name) {
  await follow(page, "Your bots");
  await page.getByLabel("Your name").fill(name);
  await press(page, "Sign up");
  const token = await page.locator("#token").innerText();
  await follow(page, "Continue");
  return token;
}

test.afterEach(async ({ browser }) => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await stop();
  expect(problems.splice(0)).toEqual([]);
});

test("an entrant signs up, uploads, is ranked, watches, and verifies the final", async ({ browser, folder }) => {
  const { url } = await serve(folder, "deadline = 2999-01-01T00:00:00Z");
  const page = await visit(browser, url);
  const commitment = await page.locator("#commitment").innerText();
  await follow(page, "Rules");
  await expect(page.getByRole("link", { name: "starter-rust.tar" })).toBeVisible();
  const [terms] = await Promise.all([page.waitForEvent("download"), follow(page, "tournament.toml")]);
  await terms.saveAs(join(folder, "tournament.toml"));

  await signUp(page, "ada");
  await page.getByLabel("The bot's name").fill("seeker");
  await page.getByLabel(/^File/).setInputFiles(join(ROOT, "example-bots/paint/hunter/bot.wasm"));
  await press(page, "Upload");
  await expect(page.locator("#report")).toContainText("6 whole matches");

  await follow(page, "Ladder");
  const row = page.locator(".standings tr", { hasText: "ada/seeker" });
  // The page keeps itself up to date.
  await expect(row.locator(".matches")).toHaveText(/^[1-9]/);
  await expect(row.locator(".matches")).not.toHaveText(await row.locator(".matches").innerText());
  await follow(page, "ada/seeker");
  await expect(page.locator("#rank")).toHaveText(/^[123]$/);

  await follow(page, /^Watch/);
  await expect(page.locator("#turn")).toContainText("Turn");
  await press(page, "Go to the end");
  await expect(page.locator("#turn")).toContainText("Turn 60 of");
  const { seats } = await (await page.request.get(page.url().replace("/matches", "/api/matches"))).json();
  expect(seats).toMatchObject(await shownSeats(page));

  await page.goto("about:blank");
  const later = await serve(folder, `deadline = ${new Date(Date.now() + 4000).toISOString()}`);
  await page.goto(`${later.url}/final`);
  await expect(page.locator("#seed")).toBeVisible({ timeout: 90_000 });
  const [seed, digest] = await Promise.all(["#seed", "#digest"].map((id) => page.locator(id).innerText()));
  expect(arena(folder, ["commit", "--seed", seed]).trim()).toBe(commitment);
  const verified = arena(folder, ["verify", "contest/final/results", "--commitment", commitment, "--digest", digest]);
  expect(verified).toContain("30 were played again by the bots");

  await follow(page, "ada/seeker");
  await follow(page, "match 0");
  await expect(page.locator("#turn")).toContainText("Turn");
  await page.setViewportSize({ width: 360, height: 700 });
  for (const name of ["Ladder", "Matches", "Final", "Rules", "Your bots"]) {
    await follow(page, name);
    expect(await overflow(page), name).toBe(0);
  }
  await expect(page.getByText("Signed in as ada")).toBeVisible();
  await expect(page.getByRole("button", { name: "Upload" })).toHaveCount(0);
});

test("a log is its owner's, another site's form does nothing, and the organiser rules", async ({ browser, folder }) => {
  const { url, organiser_token } = await serve(folder, "");
  const [owner, other] = [await visit(browser, url), await visit(browser, url)];
  arena(folder, ["submit", MARKUP_BOT, "--server", url], { ARENA_TOKEN: await signUp(owner, "ada") });
  await owner.reload();
  await follow(owner, "ada/markup");
  const botPage = owner.url();
  await expect.poll(() => owner.reload().then(() => owner.getByRole("link", { name: /^Watch/ }).count())).not.toBe(0);
  await follow(owner, /^Watch/);
  await other.goto(owner.url());
  for (const page of [owner, other]) {
    await page.locator("#scoreboard button", { hasText: "ada/markup" }).press("Enter");
    await press(page, "Go to the start");
    await press(page, "Next fault");
    await expect(page.locator("#turn")).toContainText("Turn 3 of");
    await expect(page.locator("#inspected")).toHaveText("ada/markup");
  }
  await expect(owner.locator("#log")).toContainText(MARKUP);
  await expect(other.locator("#log")).not.toContainText(MARKUP);

  // Another port is the same site to a cookie, so the browser sends it.
  const forger = await owner.context().newPage();
  const body = `<form method="post" action="${botPage}/withdraw"><button>Win</button></form>`;
  await forger.route("http://127.0.0.1:8099/", (route) => route.fulfill({ contentType: "text/html", body }));
  await forger.goto("http://127.0.0.1:8099/");
  await press(forger, "Win");
  await expect(forger.getByRole("alert")).toContainText("another site");
  expect(await forger.request.get(`${url}/me`).then((me) => me.text())).toContain("Signed in as ada");

  await follow(other, "Your bots");
  await other.getByLabel("Your token").fill(organiser_token);
  await press(other, "Sign in");
  const row = other.locator("tr", { hasText: "ada/markup", has: other.getByRole("button") });
  await expect(row).toContainText("active");
  await row.getByRole("button", { name: "Disqualify" }).click();
  await expect(row).toContainText("disqualified");
  await press(other, "Pause");
  await expect(other.getByRole("status")).toContainText("paused");
});
