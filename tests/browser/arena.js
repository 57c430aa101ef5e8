// The binary under test, and the browser.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
export const launchOptions = { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) };

/** Runs a command in `folder` and returns its output. @param {string} folder @param {string[]} args */
export function arena(folder, args, env = {}) {
  const binary = process.env.ARENA ?? join(ROOT, "target/release/arena");
  const options = { cwd: folder, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
  return execFileSync(binary, args, { ...options, encoding: "utf8", stdio: "pipe" });
}

/** @param {string[]} names */
export const house = (...names) => names.map((name) => `house:${name}`);

export const SIXTY_PAINTERS = Array(15)
  .fill(house("random", "greedy", "hunter", "learner"))
  .flat();
