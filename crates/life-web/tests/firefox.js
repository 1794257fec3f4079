// One short visit in Firefox. The other tests run in Chromium.

import { expect, test } from "@playwright/test";
import { Visitor } from "./visitor.js";

test("the page runs, draws, opens a pattern and keeps it", async ({ page }) => {
  const visitor = new Visitor(page);
  await page.goto("/");
  await visitor.waitFor(5);
  await visitor.button("Clear").click();
  await expect(visitor.button("Play")).toBeVisible();
  await visitor.canvas.click();
  await expect(visitor.population).toHaveText("1");

  await visitor.paste("x = 3, y = 3\nb2o$2o$bo!");
  await visitor.enter("Go to generation", 1103);
  await visitor.reach(1103);
  await expect(visitor.population).toHaveText("116");
  await expect(visitor.radio("hashlife")).toHaveAccessibleDescription(/gen\/s/);
  await page.reload();
  await expect(visitor.population).toHaveText("5");
});
