import { drag, expectShape, pointIn, press, settled } from "./drawing";
import { expect, test } from "./fixtures";

const START = "Root(top(a, inner(b, c), Invert(d)))";

test.beforeEach(async ({ editor, server }) => {
  const inner = "Sequence name=inner { NoOp name=b; NoOp name=c }";
  server.write("t.bt.kdl", `tree t { Root { Selector name=top { NoOp name=a; ${inner}; Invert { NoOp name=d } } } }`);
  await editor.open();
});

test("rows are dragged before, after and inside, with their decorators", async ({ page }) => {
  const at = (name: string, down = 0.5, across = 0.6) =>
    pointIn(page.getByRole("treeitem", { name, exact: true }), across, down);
  const moves: [from: string, to: Parameters<typeof at>, promise: string, result: string][] = [
    ["d", ["a", 0.1], "Child 1 of top", "Invert(d), a, inner(b, c)"],
    ["a", ["b", 0.9], "Child 2 of inner", "inner(b, a, c), Invert(d)"],
    ["a", ["inner"], "Child 3 of inner", "inner(b, c, a), Invert(d)"],
    ["a", ["inner", 0.9], "Child 1 of inner", "inner(a, b, c), Invert(d)"],
    ["a", ["c", 0.9, 0.05], "Child 2 of top", "inner(b, c), a, Invert(d)"],
    ["b", ["d", 0.9], "Child 4 of top", "a, inner(c), Invert(d), b"],
  ];
  for (const [from, to, promise, result] of moves) {
    await drag(page, await at(from), await at(...to), promise);
    await expectShape(page, `Root(top(${result}))`);
    await press(page, "Control+z");
    await expectShape(page, START);
  }

  await page.getByRole("treeitem", { name: "b", exact: true }).click();
  await page.getByRole("treeitem", { name: "d", exact: true }).click({ modifiers: ["Control"] });
  await drag(page, await at("b"), await at("a", 0.1), "Child 1 of top");
  await expectShape(page, "Root(top(b, Invert(d), a, inner(c)))");
});

test("a branch cannot be dropped into itself, and Escape calls a drag off", async ({ editor, page }) => {
  const moveTo = async (name: string, down = 0.5) => {
    const { x, y } = await pointIn(page.getByRole("treeitem", { name, exact: true }), 0.6, down);
    await page.mouse.move(x, y, { steps: 3 });
  };
  const slot = page.locator(".outline-slot");
  await moveTo("inner");
  await page.mouse.down();
  await moveTo("b");
  await expect(page.locator("[data-moving]")).toHaveText("inner");
  await expect(slot).toBeHidden();
  await moveTo("a", 0.1);
  await expect(slot).toBeVisible();
  await press(page, "Escape");
  await expect(slot).toBeHidden();
  await page.mouse.up();
  await settled(page);
  await expectShape(page, START);
  await expect(editor.button("Undo")).toBeDisabled();
});
