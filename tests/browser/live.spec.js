// The projector page of a real room on loopback.

import { test as base, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT, house } from "./arena.js";
import { MARKUP } from "./fixtures.js";

/** @type {ReturnType<typeof base.extend<{room: {url: string, token: string}}>>} */
const test = base.extend({
  room: async ({ page }, use, info) => {
    /** @type {string[]} */
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    const options = ["--listen", "127.0.0.1:0", "--tick", "200ms", "--out", info.outputDir, "--json"];
    const args = ["live", "blackfriday", ...house("shopper", "shopper", "random"), ...options];
    const binary = process.env.ARENA ?? join(ROOT, "target/release/arena");
    const child = spawn(binary, args, { stdio: ["ignore", "pipe", "ignore"] });
    const [line] = await once(createInterface(child.stdout), "line");
    await use(JSON.parse(line));
    child.kill();
    expect(problems).toEqual([]);
  },
});

test("names and chat stay text, and a spectator gets no secret and no controls", async ({ page, room }, info) => {
  const playerName = "<i id=injected>{0}";
  await page.goto(room.url);
  const { id } = await (await page.request.post(`${room.url}/register`, { data: { playerName } })).json();
  await page.request.post(`${room.url}/${id}/say`, { data: MARKUP });
  await expect(page.locator("#chat li")).toHaveText(`${playerName}: ${MARKUP}`);
  await expect(page.locator("#scoreboard .name", { hasText: playerName })).toHaveCount(1);
  await expect(page.locator("#injected")).toHaveCount(0);
  await expect(page.locator("#moderator")).toBeHidden();
  expect(await page.content()).not.toContain(id);
  await page.screenshot({ path: info.outputPath("spectator.png") });
});

test("the moderator's link gives controls that work, and leaves the address bar", async ({ page, room }, info) => {
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(`${room.url}/#token=${room.token}`);
  await expect(page).toHaveURL(`${room.url}/`);
  await page.locator("#pause").click();
  await expect(page.locator("#status")).toHaveText("Paused");
  await page.locator("#restart").click();
  await expect(page.locator("#round")).toHaveText("1");
  await page.locator("#map").selectOption("kiosk");
  await expect(page.locator("#title")).toHaveText("Kiosk");
  await page.locator("#tick").selectOption("50");
  await expect.poll(async () => (await (await page.request.get(`${room.url}/frame`)).json()).tick).toBe(50);
  await page.locator("#pause").click();
  await expect(page.locator("#round")).toHaveText(/\d\d/);
  await page.screenshot({ path: info.outputPath("moderator.png") });
});
