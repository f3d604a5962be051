import type { Reply } from "../src/protocol";
import { expectShape, press } from "./drawing";
import { expect, test } from "./fixtures";

const TREES = 10_000;
const IN_A_FILE = 100;
const MOST_ELEMENTS = 2500;
const PROJECT = `slot job
tree main {
    blackboard { tree task }
    Root id=1 { Sequence id=2 { SubTree last id=3; Slot job id=4 run=task } }
}
`;

test.beforeEach(async ({ editor, server }) => {
  server.write("main.bt.kdl", PROJECT);
  for (let first = 0; first < TREES; first += IN_A_FILE) {
    const trees = Array.from(
      { length: IN_A_FILE },
      (_, index) => `tree orc_${first + index} fits=job { Root { NoOp } }\n`,
    );
    server.write(`orcs_${String(first).padStart(4, "0")}.bt.kdl`, trees.join(""));
  }
  server.write("rest.bt.kdl", "tree last { Root { NoOp } }\n");
  await editor.open("main");
});

test("an edit is answered with only its own file's trees, and the list keeps its order", async ({
  editor,
  server,
  page,
}) => {
  const names = page.locator(".tree-list .row-name");
  await editor.node(3).click();
  const answering = page.waitForResponse("**/api/command");
  await press(page, "Delete");
  const { project, changedFiles } = (await (await answering).json()) as Reply;
  expect([changedFiles, project.trees.map(({ name }) => name)]).toEqual([["main.bt.kdl"], ["main"]]);
  await expect(page.getByTitle("main.bt.kdl · 3 nodes · Unsaved")).toBeVisible();

  server.write("new.bt.kdl", "tree newcomer { Root { NoOp } }\n");
  await expect(names.nth(1)).toHaveText("newcomer");
  server.remove("orcs_0000.bt.kdl");
  await expect(names.nth(2)).toHaveText(`orc_${IN_A_FILE}`);
  await expect(names.first()).toHaveText("main");
});

test("the tree list draws what is in view, and scrolls and walks to any tree", async ({ page }) => {
  const rows = page.locator(".tree-list .row");
  await rows.first().focus();
  expect(await rows.count()).toBeLessThan(100);
  for (let presses = 0; presses < 70; presses++) await page.keyboard.press("ArrowDown", { delay: 20 });
  await expect(page.locator(".tree-list :focus")).toContainText("orc_69");

  await page.locator(".tree-list-rows").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.getByRole("button", { name: /^last/ }).click();
  await expectShape(page, "Root(Do nothing)");
  await page.reload();
  await expect(page.locator(".tree-list .current")).toBeInViewport();
});

test("every other list of trees is bounded, and still reaches the last", async ({ editor, page }) => {
  const isBounded = async () => expect(await page.locator("*").count()).toBeLessThan(MOST_ELEMENTS);
  const option = (name: string) => page.getByRole("listbox").getByText(name, { exact: true });

  await editor.node(3).click();
  await editor.field("tree").fill("no such tree");
  await press(page, "Enter");
  await expect(page.getByRole("alert")).toContainText("Nothing has that name");
  await editor.field("tree").fill("9999");
  await isBounded();
  await option("orc_9999").click();
  await expect(editor.node(3)).toContainText("orc_9999");

  await editor.node(4).click();
  await expect(editor.button(`Show more (${TREES - 200} left)`)).toBeAttached();
  await editor.field("run").fill("orc_9998");
  await press(page, "Backspace");
  await expect(option("orc_9998")).toBeVisible();
  await isBounded();
  await press(page, "Escape", "Escape");

  await editor.showTab("Blackboard");
  await editor.node(2).click();
  await press(page, "a");
  await isBounded();
  await page.keyboard.type("orc_9997\n");
  await expect(page.getByRole("treeitem", { name: "orc_9997" })).toBeVisible();
});
