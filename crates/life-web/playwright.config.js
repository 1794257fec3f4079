// Runs the tests in the system's Chromium and Firefox, against the command that serves the page.

import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = process.env.PORT ?? "8917";

/** @type {(path: string | undefined, command: string) => { executablePath: string }} */
const at = (path, command) => ({
  executablePath: path ?? String(execSync(`command -v ${command}`)).trim(),
});
const chromium = { launchOptions: at(process.env.CHROMIUM, "chromium-headless-shell") };
/** @type {import("@playwright/test").Project["use"]} */
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: at(process.env.FIREFOX, "firefox-esr"),
};

export default defineConfig({
  outputDir: "../../target/browser/playwright",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "tests", testMatch: "tests/*.test.js", use: chromium },
    { name: "frames", testMatch: "tests/frames.js", use: chromium },
    { name: "firefox", testMatch: "tests/firefox.js", use: firefox },
  ],
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    viewport: { width: 1280, height: 800 },
  },
  webServer: {
    command: `cargo run --locked -p life-web-tools --example serve -- --port ${PORT}`,
    url: `http://127.0.0.1:${PORT}`,
    timeout: 600_000,
  },
});
