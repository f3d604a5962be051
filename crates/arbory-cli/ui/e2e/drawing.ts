import { expect, type Locator, type Page } from "@playwright/test";

type Point = { x: number; y: number };

/** Waits until the server has answered everything that the page has asked. */
export async function settled(page: Page) {
  await expect(page.getByRole("group", { name: "Tree canvas" })).toHaveAttribute("aria-busy", "false");
}

/** Presses each key in turn. */
export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses a key that asks for something, and types the answer. */
export async function answer(page: Page, key: string, text: string) {
  await page.keyboard.press(key);
  await expect(page.locator("input:focus, textarea:focus")).toBeVisible();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** The outline on one line, with each node's children in brackets. */
export function shape(page: Page): Promise<string> {
  return page.locator(".outline [role=treeitem]").evaluateAll((rows) =>
    rows
      .map((row, index) => {
        const deeper = Number(rows[index + 1]?.ariaLevel ?? 1) - Number(row.ariaLevel);
        return row.getAttribute("title") + (deeper > 0 ? "(" : `${")".repeat(-deeper)}, `);
      })
      .join("")
      .slice(0, -2),
  );
}

export async function expectShape(page: Page, wanted: string) {
  await expect.poll(() => shape(page)).toBe(wanted);
}

/** A point in an element, given as fractions of its width and height. */
export async function pointIn(element: Locator, across = 0.5, down = 0.5): Promise<Point> {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${String(element)} is not on the screen`);
  return { x: box.x + box.width * across, y: box.y + box.height * down };
}

/** Drags, and lets go once the page has said that the drop will do `promise`. */
export async function drag(page: Page, from: Point, to: Point, promise: string) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await expect(page.locator(".drag-label")).toHaveText(promise);
  await page.mouse.up();
  await settled(page);
}

export function camera(page: Page): Promise<string> {
  return page.locator(".react-flow__viewport").evaluate((viewport) => viewport.style.transform);
}
