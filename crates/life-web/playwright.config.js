// Runs the tests in the system's Chromium, against the command that serves the page.

import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = process.env.PORT ?? "8917";
const chromium = () => String(execSync("command -v chromium-headless-shell")).trim();

export default defineConfig({
  outputDir: "../../target/browser/playwright",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "tests", testMatch: "tests/*.test.js" },
    { name: "frames", testMatch: "tests/frames.js" },
  ],
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? chromium() },
  },
  webServer: {
    command: `cargo run --locked -p life-web-tools --example serve -- --port ${PORT}`,
    url: `http://127.0.0.1:${PORT}`,
    timeout: 600_000,
  },
});
