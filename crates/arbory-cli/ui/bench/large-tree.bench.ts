// Times a tree of 2,000 nodes, and prints the medians. It passes whatever they are.
import { expect, test } from "../e2e/fixtures";
import { instrument, measure, press } from "./timing";

const NODES = 2000;

/** A tree with five children to a composite, in which every node reads differently. */
function largeTree(): string {
  const node = (id: number): string => {
    const children = [1, 2, 3, 4, 5].map((place) => (id - 2) * 5 + 2 + place).filter((child) => child <= NODES);
    if (children.length === 0)
      return id % 2 ? `Wait id=${id} seconds=${id}` : `CheckBlackboard "health > ${id}" id=${id}`;
    const kind = id % 2 ? "Sequence" : "Selector";
    return `${kind} id=${id} name="Plan ${id}" when="health < ${id}" {\n${children.map(node).join("\n")}\n}`;
  };
  return `format 1\ntree large id=1 {\nblackboard {\nfloat health 100\n}\nRoot id=1 {\n${node(2)}\n}\n}\n`;
}

test("a tree of 2,000 nodes", async ({ editor, server, page }) => {
  server.write("large.bt.kdl", largeTree());
  // With a commit to compare with, the page also marks what has changed.
  server.commit();
  await page.addInitScript(instrument, NODES);
  await editor.open("large");
  await measure(page, "Open", () => page.reload(), { reloads: true });

  let nodes = NODES;

  await page.locator("[data-kind=Wait]").first().click();
  await measure(page, "Insert at reading zoom", () => press(page, "Control+d", ++nodes));

  // Undoing, unlike inserting, leaves the camera where it is.
  await page.keyboard.press("f");
  await expect(page.locator("[data-painted]")).toBeAttached();
  await measure(page, "Undo with all in view", () => press(page, "Control+z", --nodes));
});
