import type { Locator } from "@playwright/test";
import { answer, expectShape, pointIn, press, settled } from "./drawing";
import { expect, test } from "./fixtures";

const PROJECT = `enum Mood calm angry scared sad
action Jump { param high float; param far float; param fast float }
action Kick
action Lunge
tree t {
    blackboard { float a; float b; float c }
    Root id=1 { Sequence id=2 { Wait id=3 seconds=1; Wait id=4 seconds=2; Wait id=5 seconds=3 } }
}
tree u { Root { NoOp } }
tree v { Root { NoOp } }
test one { start u; tick }
test two { start u; tick }
test three { start u; tick }
`;
const WHOLE = "Root(Sequence(Wait 1 s, Wait 2 s, Wait 3 s))";

test.beforeEach(async ({ editor, server }) => {
  server.write("t.bt.kdl", PROJECT);
  await editor.open("t");
});

/** A double click that is slow enough for `rows` to lose one between the clicks. It must not lose another. */
async function removesOne(bin: Locator, rows: Locator) {
  const page = bin.page();
  await bin.hover();
  const [count, { x, y }] = [await rows.count(), await pointIn(bin)];
  await page.mouse.click(x, y);
  await expect(rows).toHaveCount(count - 1);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await settled(page);
  await expect(rows).toHaveCount(count - 1);
}

test("a double click on a bin deletes one thing", async ({ editor, page }) => {
  await page.getByTitle("Edit the declaration of Mood").click();
  await removesOne(editor.button("Remove member").first(), editor.button("Remove member"));
  await editor.button("Cancel").click();
  await page.getByTitle("Edit the declaration of Jump").click();
  await removesOne(editor.button("Remove parameter").first(), editor.button("Remove parameter"));
  await editor.button("Cancel").click();
  await removesOne(editor.button("Delete the declaration of Jump"), page.locator(".definitions li"));

  await editor.showTab("Blackboard");
  await removesOne(editor.button("Delete a"), page.locator(".key-row"));
  await editor.node(3).click();
  await removesOne(editor.button("Delete"), page.locator("[data-node]"));
  await editor.showTab("Tests");
  await removesOne(editor.button("Delete the test “one”"), page.locator(".test-results li"));

  await editor.button("Delete tree").click();
  await removesOne(editor.dialog.getByRole("button", { name: "Delete" }), page.locator(".tree-list li"));
  await expect(editor.dialog).toBeHidden();
});

test("a held key deletes one thing, and the next press another", async ({ editor, page }) => {
  await editor.node(3).click();
  for (let repeat = 0; repeat < 3; repeat++) {
    await page.keyboard.down("Delete");
    await settled(page);
  }
  await page.keyboard.up("Delete");
  await expectShape(page, "Root(Sequence(Wait 2 s, Wait 3 s))");
  await press(page, "Delete");
  await expectShape(page, "Root(Sequence(Wait 3 s))");
});

test("the tree's keys do nothing in another panel", async ({ editor, page }) => {
  await editor.showTab("Blackboard");
  const places = [
    page.locator(".tree-list .current .row"),
    page.locator(".tree-list h2"),
    page.getByRole("tab", { name: "Problems" }),
    // This button goes, and leaves the focus nowhere.
    editor.button("Delete c"),
  ];
  for (const place of places) {
    await editor.node(3).click();
    await place.click();
    await settled(page);
    await press(page, "Delete", "Backspace", "Control+x", "Control+d", "Alt+ArrowDown", "d", "a");
    await settled(page);
    await expectShape(page, WHOLE);
    await expect(editor.dialog).toBeHidden();
    await expect(editor.node(3)).not.toHaveAttribute("data-disabled");
  }
  await page.getByRole("treeitem", { name: "Wait 2 s" }).click();
  await press(page, "Delete");
  await expectShape(page, "Root(Sequence(Wait 1 s, Wait 3 s))");
});

test("a tree that was made from the list takes keys at once", async ({ editor, page }) => {
  await editor.button("New tree").click();
  await page.keyboard.type("fresh\n");
  await expect(editor.dialog).toBeHidden();
  await answer(page, "a", "wait 4");
  await expectShape(page, "Root(Wait 4 s)");
});
