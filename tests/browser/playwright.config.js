import { defineConfig } from "@playwright/test";
import { launchOptions } from "./arena.js";

export default defineConfig({
  testMatch: "*.spec.js",
  outputDir: "../../target/browser-tests",
  // Generous, since a test may play a tournament on a busy machine.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions },
});
