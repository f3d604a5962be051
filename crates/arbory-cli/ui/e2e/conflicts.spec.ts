import { CAMP, camp, FILE } from "./camp";
import { pointIn, press, settled } from "./drawing";
import { expect, test } from "./fixtures";

const THEIRS = { "float 1.0": "float 3.0", "seconds=4": "seconds=42", "seconds=20": "seconds=22" };

// One conflict in a declaration, one in the open tree and one in another.
test.beforeEach(async ({ editor, server, page }) => {
  server.write(FILE, CAMP);
  await editor.open("nap");
  await page.getByTitle("Edit the declaration of Jump").click();
  await editor.dialog.getByLabel("Default").fill("2.0");
  await editor.button("Change").click();
  await editor.set(2, "seconds", "21");
  await editor.openTree("camp");
  await editor.set(4, "seconds", "41");
  await settled(page);
  server.write(FILE, camp(THEIRS));
  await expect(editor.button("3 conflicts")).toBeVisible();
});

test("conflicts are marked and counted, and the panel stays by its card", async ({ editor, page }) => {
  await expect(page.locator("[data-conflict]")).toHaveAttribute("data-node", "4");
  await expect(page.locator(".tree-list .row").filter({ hasText: "In conflict" })).toHaveText([
    /camp\.bt\.kdl/,
    /camp/,
    /nap/,
  ]);
  await expect(editor.conflict).toContainText("both sides changed seconds");
  await expect(editor.dialog).toBeHidden();
  const offset = async () => {
    const [card, panel] = [await pointIn(editor.node(4), 0, 1), await pointIn(editor.conflict, 0, 0)];
    return [panel.x - card.x, panel.y - card.y].map(Math.round);
  };
  expect(await offset()).toEqual([0, 12]);
  await press(page, "Control+ArrowDown", "Control+ArrowRight");
  await expect.poll(offset).toEqual([0, 12]);
});

test("the panel steps to other trees and to no tree, and each answer holds", async ({ editor, server, page }) => {
  const sides = editor.conflict.locator("pre");
  await editor.button("Next conflict").click();
  await expect(sides).toHaveText([/21/, /22/]);
  await expect(page.locator(".tree-list .current")).toContainText("nap");
  await expect(editor.node(2)).toHaveAttribute("data-conflict");
  await editor.button("Previous conflict").click();
  await expect(editor.node(4)).toHaveAttribute("data-selected");

  await editor.button("Keep mine").dblclick();
  await expect(editor.button("2 conflicts")).toBeVisible();
  await editor.button("Decide later").click();
  await page.locator(".troubled").click();
  await expect(sides).toHaveText([/2\.0/, /3\.0/]);
  await editor.button("Take the disk's").click();
  await expect(editor.button("1 conflict")).toBeVisible();

  await editor.button("Decide later").click();
  await press(page, "Alt+c");
  await expect(sides).toHaveText([/21/, /22/]);
  await press(page, "Tab", "Tab", "Tab");
  await expect(editor.button("Take the disk's")).toBeFocused();
  await press(page, "Enter");
  await expect(editor.conflict).toBeHidden();
  await editor.save();
  expect(server.read(FILE)).toBe(camp({ ...THEIRS, "seconds=4": "seconds=41" }));
});

test("a file that stops parsing is one conflict, which ends when the file is mended", async ({ editor, server }) => {
  server.write(FILE, `${CAMP}tree torn {`);
  await expect(editor.button("1 conflict")).toBeVisible();
  await expect(editor.conflict).toContainText("cannot be merged part by part");
  server.write(FILE, CAMP);
  await expect(editor.conflict).toBeHidden();
  await editor.save();
  expect(server.read(FILE)).toBe(
    camp({ "float 1.0": "float 2.0", "seconds=4": "seconds=41", "seconds=20": "seconds=21" }),
  );
});
