import { drag, expectShape, pointIn, press } from "./drawing";
import { expect, test } from "./fixtures";

const CARD = "Invert(Always succeed(Wait 1 s))";
const tree = (...branches: string[]) => `Root(Sequence(${branches.join(", ")}))`;

test.beforeEach(async ({ editor, server }) => {
  const card = "Invert id=3 { AlwaysSuccess id=4 { Wait id=5 seconds=1 } }";
  server.write("t.bt.kdl", `tree t { Root id=1 { Sequence id=2 { ${card}; End id=6 } } }`);
  await editor.open();
});

for (const [row, id] of Object.entries({ middle: 4, bottom: 5 })) {
  test(`every gesture on a stack's ${row} row takes the whole card`, async ({ editor, page }) => {
    const undo = async () => {
      await press(page, "Control+z");
      await expectShape(page, tree(CARD, "End the tree"));
    };
    const pasteAtEnd = async () => {
      await editor.node(6).click();
      await press(page, "Control+v");
    };

    await editor.node(id).click();
    await press(page, "Control+c");
    await pasteAtEnd();
    await expectShape(page, tree(CARD, "End the tree", CARD));
    await undo();

    await editor.node(id).click();
    await press(page, "Control+d");
    await expectShape(page, tree(CARD, CARD, "End the tree"));
    await undo();

    await editor.node(id).click();
    await press(page, "Delete");
    await expectShape(page, tree("End the tree"));
    await undo();

    await drag(page, await pointIn(editor.node(id)), await pointIn(editor.node(6), 0.5, 0.9), "Child 2 of Sequence");
    await expectShape(page, tree("End the tree", CARD));
    await undo();

    await editor.node(id).click();
    await press(page, "Control+x");
    await expectShape(page, tree("End the tree"));
    await pasteAtEnd();
    await expectShape(page, tree("End the tree", CARD));
    await expect(page.locator("[data-problem=error]")).toHaveCount(0);
  });
}
