// Measures the page on a 2048 x 2048 soup, and checks the cells that it reached. It prints the
// figures and does not judge them, because they depend on the machine.

import { expect } from "@playwright/test";
import { advance } from "./reference.js";
import { test } from "./visitor.js";

/** Frames to skip while the browser optimises the code, and frames to time. */
const [WARM_UP, FRAMES] = [60, 240];

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 1920, height: 1080 },
]) {
  test.describe(`${viewport.width} x ${viewport.height}`, () => {
    test.use({ viewport });
    test("frames", async ({ visitor, page }) => {
      test.setTimeout(600_000);
      await page.getByRole("button", { name: "Large soup" }).click();
      await expect(visitor.field("Width")).toHaveValue("2048");
      await visitor.enter("Go to generation", 0);
      await visitor.reach(0);
      await expect(visitor.radio("auto")).toHaveAccessibleDescription(/gen\/s/);
      await expect.poll(() => page.workers().length, "the measuring has ended").toBe(1);
      const soup = await visitor.board();

      // The worker steps and draws in an animation frame, so that is what is timed.
      const worker = page.workers().find((worker) => worker.url().endsWith("/worker.js"));
      if (!worker) throw new Error("the page has no worker");
      const log = await worker.evaluateHandle(() => {
        /** @type {{ start: number, took: number, drawn: number }[]} */
        const frames = [];
        let drawn = 0;
        const [request, context] = [
          requestAnimationFrame,
          OffscreenCanvasRenderingContext2D.prototype,
        ];
        context.putImageData = new Proxy(context.putImageData, {
          apply(put, self, args) {
            drawn += 1;
            Reflect.apply(put, self, args);
          },
        });
        self.requestAnimationFrame = (callback) =>
          request((now) => {
            const start = performance.now();
            callback(now);
            frames.push({ start, took: performance.now() - start, drawn });
          });
        return frames;
      });
      await visitor.button("Play").click();
      while ((await log.evaluate((frames) => frames.length)) <= WARM_UP + FRAMES) {
        await page.waitForTimeout(1000);
      }
      await visitor.pause();

      const frames = (await log.jsonValue()).slice(WARM_UP, WARM_UP + FRAMES + 1);
      const [first, last] = [frames[0], frames[FRAMES]];
      const rate = (1000 * (last.drawn - first.drawn)) / (last.start - first.start);
      const times = frames.map(({ took }) => took).sort((a, b) => a - b);
      const [median, slow] = [0.5, 0.95].map((share) =>
        times[Math.floor(share * FRAMES)].toFixed(1),
      );
      const reached = await visitor.board();
      expect(reached.cells === advance(soup, reached.generation).cells).toBe(true);
      console.log(
        `${rate.toFixed(1)} frames a second. Stepping and drawing one took ${median} ms ` +
          `(95th percentile ${slow} ms). The cells of generation ${reached.generation} are right.`,
      );
    });
  });
}
