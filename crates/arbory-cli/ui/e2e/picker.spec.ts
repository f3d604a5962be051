import { answer, expectShape, press } from "./drawing";
import { expect, test } from "./fixtures";

const EMPTY = "Root(Sequence(End the tree))";

test.beforeEach(async ({ editor, server }) => {
  server.write("t.bt.kdl", "tree t { Root id=1 { Sequence id=2 { End id=3 } } }\n");
  await editor.open();
  await editor.node(3).click();
});

test("an unknown name is declared and added, as one step", async ({ editor, server, page }) => {
  await page.keyboard.type("sFlee");
  await expect(editor.dialog.getByRole("option")).toHaveText([
    "Declare Flee as an action",
    "Declare Flee as a condition",
    "Declare Flee as an instant",
    /^FlipSelector/,
    /^ParallelFlexible/,
  ]);
  await press(page, "Enter");
  await expectShape(page, "Root(Sequence(End the tree, Flee))");
  await press(page, "Control+z");
  await expectShape(page, EMPTY);
  await expect(editor.button("Undo")).toBeDisabled();

  // `Eat` is inside `Repeat`, and cards say `Run`.
  await editor.node(3).click();
  await answer(page, "s", "Run");
  await page.keyboard.type("sEat");
  await press(page, "ArrowDown", "ArrowDown", "Enter");
  await expectShape(page, "Root(Sequence(End the tree, Run, Eat))");
  await editor.save();
  expect(server.read("nodes.bt.kdl")).toMatch(/action Run\s+instant Eat/);
  server.cli("check", ".");
});

test("a loose match is chosen only once it is pointed at", async ({ editor, page }) => {
  await answer(page, "w", "Flee");
  await expect(editor.dialog).toContainText("Nothing matches closely");
  await expectShape(page, EMPTY);
  await press(page, "ArrowDown", "Enter");
  await expectShape(page, "Root(Sequence(FlipSelector(End the tree)))");
});

test("several words from a card find its kind, and are no value", async ({ page }) => {
  await answer(page, "w", "always fail");
  await answer(page, "w", "cool down");
  await expectShape(page, "Root(Sequence(Cool down for 1.0 s(Always fail(End the tree))))");
});
