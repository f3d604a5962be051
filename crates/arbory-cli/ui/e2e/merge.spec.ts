import { CAMP, camp, FILE } from "./camp";
import { expectShape, press, settled } from "./drawing";
import { expect, test } from "./fixtures";

const other = (name: string, seconds = 1) => `tree ${name} { Root id=1 { Wait id=2 seconds=${seconds} } }\n`;

test.beforeEach(({ server }) => server.write(FILE, CAMP));

test("siblings that are swapped on disk stay swapped, beside an unsaved edit", async ({ editor, server, page }) => {
  await editor.open("camp");
  await editor.set(3, "seconds", "33");
  await settled(page);
  const swap = { "id=4 seconds=4\n            Wait id=5 seconds=5": "id=5 seconds=5\n            Wait id=4 seconds=4" };
  server.write(FILE, camp(swap));
  await expectShape(page, "Root(Sequence(Wait 33 s, Wait 5 s, Wait 4 s))");
  await expect(editor.conflict).toBeHidden();
  await editor.save();
  expect(server.read(FILE)).toBe(camp({ ...swap, "seconds=3": "seconds=33" }));
});

for (const [choice, shape] of Object.entries({
  "Take the other change": "Root(Sequence(Wait 3 s, Invert(End the tree), Wait 5 s))",
  "Keep mine": "Root(Sequence(Wait 3 s, Wait 5 s))",
})) {
  test(`a deletion made while the server is down asks about a branch that has changed: ${choice}`, async ({
    editor,
    server,
    page,
  }) => {
    await editor.open("camp");
    await editor.loseServer();
    await editor.node(4).click();
    await press(page, "Delete");
    server.write(FILE, camp({ "Wait id=4 seconds=4": "Invert id=4 { End id=6 }" }));
    await server.start();
    await expect(editor.conflict).toContainText("you deleted");
    await expect(editor.node(4)).toHaveAttribute("data-conflict");
    await expect(editor.node(6)).toBeVisible();
    await editor.button(choice).click();
    await settled(page);
    await expectShape(page, shape);
  });
}

test("a parameter that is added on disk outlasts a form that was open", async ({ editor, server, page }) => {
  await editor.open("camp");
  await page.getByTitle("Edit the declaration of Jump").click();
  await editor.dialog.getByLabel("Description").fill("Leaps.");
  server.write(
    FILE,
    camp({
      "{ param height float 1.0 }": "{\n    param height float 1.0\n    param spin bool #true\n}",
      "seconds=5": "seconds=55",
    }),
  );
  await expect(editor.node(5)).toContainText("55");
  await editor.button("Change").click();
  await expect(editor.dialog).toBeHidden();
  await editor.save();
  expect(server.read(FILE)).toMatch(/Jump doc="?Leaps\."? {\n {4}param height float 1.0\n {4}param spin bool #true\n}/);
});

test("edits to two trees of one file are both kept", async ({ editor, server, page }) => {
  await editor.open("camp");
  await editor.set(3, "seconds", "33");
  await settled(page);
  server.write(FILE, camp({ "seconds=20": "seconds=21" }));
  await editor.openTree("nap");
  await expect(editor.node(2)).toContainText("21");
  await editor.save();
  expect(server.read(FILE)).toBe(camp({ "seconds=20": "seconds=21", "seconds=3": "seconds=33" }));
});

test("an edit follows its file through git mv, and the trees are listed once", async ({ editor, server, page }) => {
  server.commit();
  await editor.open("camp");
  await editor.set(3, "seconds", "33");
  await settled(page);
  server.git("mv", FILE, "moved.bt.kdl");
  await expect(editor.saveButton).toHaveAttribute("title", "moved.bt.kdl");
  await expect(page.locator(".tree-list .row-name")).toHaveText(["camp", "nap"]);
  await editor.save();
  expect(server.read("moved.bt.kdl")).toBe(camp({ "seconds=3": "seconds=33" }));
  expect(server.has(FILE)).toBe(false);
});

test("a read-only file and a conflicted one hold up no other, and are named", async ({ editor, server, page }) => {
  for (const name of ["free", "locked"]) server.write(`${name}.bt.kdl`, other(name));
  server.makeReadOnly("locked.bt.kdl");
  await editor.open();
  for (const tree of ["free", "locked", "nap"]) {
    await editor.openTree(tree);
    await editor.set(2, "seconds", "7");
  }
  await settled(page);
  server.write(FILE, camp({ "seconds=20": "seconds=21" }));
  await expect(editor.conflict).toBeVisible();
  await editor.saveButton.click();
  await expect(page.locator(".notice")).toContainText(`Still unsaved: ${FILE}, locked.bt.kdl`);
  await expect(editor.saveButton).toContainText("2 files unsaved");
  expect(server.read("free.bt.kdl")).toBe(other("free", 7));
  expect(server.read("locked.bt.kdl")).toBe(other("locked"));
  expect(server.read(FILE)).toContain("seconds=21");
});

test("a read-only file is not deleted", async ({ editor, server, page }) => {
  server.write("locked.bt.kdl", other("locked"));
  server.makeReadOnly("locked.bt.kdl");
  await editor.open("locked");
  await editor.button("Delete tree").click();
  await editor.dialog.getByRole("button", { name: "Delete" }).click();
  await editor.saveButton.click();
  await expect(page.locator(".notice")).toContainText("locked.bt.kdl is read-only");
  expect(server.read("locked.bt.kdl")).toBe(other("locked"));
});

test("unsaved work is kept again after git clean", async ({ editor, server, page }) => {
  server.commit();
  await editor.open("camp");
  await editor.set(3, "seconds", "33");
  await settled(page);
  server.git("clean", "-xfd");
  await expect.poll(() => server.has(".arbory/unsaved.json")).toBe(true);
  await editor.set(4, "seconds", "44");
  await settled(page);
  await editor.loseServer();
  await server.start();
  await page.reload();
  await expectShape(page, "Root(Sequence(Wait 33 s, Wait 44 s, Wait 5 s))");
});
