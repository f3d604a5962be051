import type { Reply } from "../src/protocol";
import { expectShape, press } from "./drawing";
import { expect, test } from "./fixtures";

const TREES = 10_000;
const MOST_ELEMENTS = 2500;
const PROJECT = `slot job
tree main {
    blackboard { tree task }
    Root id=1 { Sequence id=2 { SubTree last id=3; Slot job id=4 run=task } }
}
tree last { Root { NoOp } }
`;

// Only the page is under test, so the server's answers are padded with trees that it does not have.
test.beforeEach(async ({ editor, server, page }) => {
  server.write("main.bt.kdl", PROJECT);
  const names = Array.from({ length: TREES }, (_, index) => `orc_${index}`);
  await page.route(/api\/(view|command)/, async (route) => {
    const reply = (await (await route.fetch()).json()) as Reply;
    const { trees, files } = reply.project;
    const summary = { id: null, kind: "ai", fits: "job", nodes: 2, params: [] };
    const padding = names.map((name) => ({ ...summary, name, file: `${name}.bt.kdl` }));
    trees.splice(1, 0, ...padding);
    files.push(...padding.map(({ file }) => ({ path: file, dirty: false, clash: false, unreadable: false })));
    await route.fulfill({ json: reply });
  });
  await editor.open("main");
});

// The page asks again when the server ends, and there is then no answer to pad.
test.afterEach(({ page }) => page.unrouteAll({ behavior: "ignoreErrors" }));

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
