import type { Locator, Page } from "@playwright/test";
import { pointIn, press, settled } from "./drawing";
import { expect, test } from "./fixtures";

const SKILL = `action Swing
instant Hit
tree slash {
    blackboard { float windup 0.2 scope=const }
    Root id=1 {
        Timeline id=2 seconds=1 {
            Swing id=3 starts=0.2 ends=0.6
            Hit id=4 starts=0.4
            Swing id=5 name=Trail starts=windup
        }
    }
}
`;

/** Drags by some seconds of an axis that spans 1.2. */
async function slide(page: Page, handle: Locator, seconds: number) {
  const [{ x, y }, lane] = [await pointIn(handle), await page.locator(".lane").first().boundingBox()];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + ((lane?.width ?? 0) * seconds) / 1.2, y, { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

test("a timeline's starts and ends are dragged, each as one step of undo", async ({ editor, page, server }) => {
  server.write("slash.bt.kdl", SKILL);
  await editor.open();
  await editor.node(2).dblclick();
  const [bar, grip] = [page.locator("[data-track='3'] .bar"), (name: string) => page.getByRole("slider", { name })];
  await slide(page, bar, 0.2);
  await expect(editor.node(3)).toContainText("starts at 0.4 sends at 0.8 s");
  await press(page, "Control+z");
  await expect(bar).toHaveText("0.2 – 0.6");

  await slide(page, grip("The end of Swing"), -0.1);
  await expect(editor.field("ends")).toHaveValue("0.5");
  await slide(page, grip("The start of Hit"), -0.6);
  await grip("The start of Hit").press("ArrowRight");
  await slide(page, grip("The end of Trail"), -0.2);
  await expect(grip("The start of Trail")).toHaveCount(0);
  await slide(page, grip("The timeline lasts"), -0.1);
  await editor.save();
  expect(server.read("slash.bt.kdl")).toMatch(
    /seconds=0.9 .*starts=0.2 ends=0.5\n.*starts=0.02\n.*starts=windup ends=0.8\n/s,
  );
});
