import type { Page } from "@playwright/test";
import type { Reply, Seen, TreeSummary } from "../src/protocol";
import { wholeList } from "../src/state/deltas";
import { CAMP, camp, FILE } from "./camp";
import { answer, expectShape, press, settled } from "./drawing";
import { expect, test } from "./fixtures";

test.beforeEach(async ({ editor, server }) => {
  server.write(FILE, CAMP);
  await editor.open("camp");
});

/** What each of a tab's commands says that it has seen, from now on. */
function seenBy(page: Page): Seen[] {
  const all: Seen[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith("/api/command")) all.push((request.postDataJSON() as { seen: Seen }).seen);
  });
  return all;
}

test("a command whose reply is lost is done once", async ({ editor, page }) => {
  const seen = seenBy(page);
  await page.route("**/api/command", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await editor.node(5).click();
  await press(page, "Control+d");
  await settled(page);
  await expectShape(page, "Root(Sequence(Wait 3 s, Wait 4 s, Wait 5 s, Wait 5 s))");
  expect(seen).toEqual([seen[0], seen[0]]);
});

test("queued commands count up from one view, and a reloaded page is another tab", async ({ editor, page }) => {
  const seen = seenBy(page);
  const release = await editor.delay("command");
  await editor.node(5).click();
  await press(page, "Control+d", "Control+d", "Delete");
  release();
  await settled(page);
  await expectShape(page, "Root(Sequence(Wait 3 s, Wait 4 s, Wait 5 s, Wait 5 s))");
  expect(seen).toEqual([1, 2, 3].map((serial) => ({ ...seen[0], serial })));

  await page.reload();
  await editor.set(3, "seconds", "33");
  await expect(editor.node(3)).toContainText("33");
  expect(seen[3]?.tab).not.toBe(seen[0]?.tab);
  expect(seen[3]?.revision).toBeGreaterThan(seen[0]?.revision ?? Infinity);
});

test("edits made while the server is down act on what was selected, and merge with the disk", async ({
  editor,
  server,
  page,
}) => {
  const seen = seenBy(page);
  await editor.loseServer();
  await editor.node(3).click();
  await press(page, "Control+d");
  await answer(page, "F2", "Copy");
  await editor.node(4).click();
  await press(page, "Delete");
  await editor.node(2).click();
  server.write(FILE, camp({ "seconds=5": "seconds=55" }));
  await server.start();
  await expectShape(page, "Root(Sequence(Wait 3 s, Copy, Wait 55 s))");
  await expect(editor.node(2)).toHaveAttribute("data-selected");
  expect(seen.at(-1)?.source).toEqual({ path: FILE, text: CAMP });
});

test("a held edit keeps those behind it waiting, guards the tab, and lets the user look around", async ({
  editor,
  server,
  page,
}) => {
  await editor.node(5).click();
  await editor.field("seconds").fill("51");
  server.write(FILE, camp({ "seconds=5": "seconds=52" }));
  await expect(editor.node(5)).toContainText("52");
  await press(page, "Enter");
  await expect(editor.conflict).toBeVisible();
  await editor.node(4).click();
  await press(page, "Delete");

  const asking = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  const question = await asking;
  expect(question.type()).toBe("beforeunload");
  await question.dismiss();

  await editor.openTree("nap");
  await editor.set(2, "seconds", "22");
  await expect(editor.saveButton).toContainText("Saved");
  await editor.button("Keep mine").click();
  await expectShape(page, "Root(Wait 22 s)");
  await editor.save();
  expect(server.read(FILE)).toBe(
    camp({ "seconds=5": "seconds=51", "            Wait id=4 seconds=4\n": "", "seconds=20": "seconds=22" }),
  );
});

test("a prompt asks before it overwrites what changed while it was open", async ({ editor, server, page }) => {
  await editor.node(3).click();
  await press(page, "F2");
  await page.keyboard.type("Mine");
  server.write(FILE, camp({ "seconds=3": "seconds=3 name=Theirs" }));
  await expect(editor.node(3)).toContainText("Theirs");
  await press(page, "Enter");
  await editor.button("Take the other change").click();
  await settled(page);
  await expect(editor.node(3)).toContainText("Theirs");
  await expect(editor.saveButton).toContainText("Saved");
});

test("a form makes way for its conflict", async ({ editor, server, page }) => {
  await page.getByTitle("Edit the declaration of Jump").click();
  await editor.dialog.getByLabel("Default").fill("2.0");
  server.write(FILE, camp({ "float 1.0": "float 3.0", "seconds=5": "seconds=55" }));
  await expect(editor.node(5)).toContainText("55");
  await editor.button("Change").click();
  await expect(editor.conflict.locator("pre")).toHaveText([/2\.0/, /3\.0/]);
  await expect(editor.dialog).toBeHidden();
  await editor.button("Keep mine").click();
  await editor.save();
  await expect(editor.dialog).toBeHidden();
  expect(server.read(FILE)).toBe(camp({ "float 1.0": "float 2.0", "seconds=5": "seconds=55" }));
});

test("a change on disk comes as a delta, and a tree that another tab has just opened comes whole", async ({
  editor,
  server,
  page,
}) => {
  const viewing = page.waitForResponse("**/api/view?*shown=*");
  server.write("new.bt.kdl", "tree newcomer { Root { NoOp } }\n");
  expect(((await (await viewing).json()) as Reply).changedFiles).toEqual(["new.bt.kdl"]);
  await expect(page.locator(".tree-list .row-name")).toHaveText(["camp", "nap", "newcomer"]);

  const other = await editor.anotherTab();
  await other.openTree("nap");
  await editor.openTree("nap");
  await expectShape(page, "Root(Wait 20 s)");
});

test("an import whose reply is lost is done once", async ({ editor, page }) => {
  await page.route("**/api/command", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const choosing = page.waitForEvent("filechooser");
  await editor.button("Import BehaviorTree.CPP, Behavior3 or LimboAI files").click();
  const xml = '<root BTCPP_format="4"><BehaviorTree ID="door"><AlwaysSuccess/></BehaviorTree></root>';
  await (await choosing).setFiles({ name: "door.xml", mimeType: "", buffer: Buffer.from(xml) });
  await expect(page.locator(".tree-list .row-name")).toHaveText(["camp", "nap", "door"]);
});

test("the keyboard reaches a node's box while the server is down", async ({ editor, server, page }) => {
  await editor.loseServer();
  await editor.node(5).click();
  await press(page, "Delete");
  await editor.node(3).click();
  await answer(page, "e", "33");
  await server.start();
  await expectShape(page, "Root(Sequence(Wait 33 s, Wait 4 s))");
});

test("the list of trees stays the same array until one of them changes, and carried trees lie over it", () => {
  const tree = (name: string, nodes = 1) => ({ name, file: `${name}.bt.kdl`, nodes }) as TreeSummary;
  const reply = (changedFiles: string[] | null, trees: TreeSummary[], carried: TreeSummary[] = []) =>
    ({ changedFiles, carried, project: { trees } }) as Reply;
  const first = wholeList(reply(null, [tree("a"), tree("c")]), { own: [], carried: [], shown: [] });
  expect(wholeList(reply(["a.bt.kdl"], [tree("a")]), first).shown).toBe(first.shown);
  expect(wholeList(reply(["b.bt.kdl"], [tree("b")]), first).shown).toEqual([tree("a"), tree("b"), tree("c")]);
  const overlaid = wholeList(reply([], [], [tree("c", 9)]), first);
  expect(overlaid.shown).toEqual([tree("a"), tree("c", 9)]);
  expect(wholeList(reply([], []), overlaid).shown).toBe(first.shown);
});
