import { expect, test } from "./fixtures";

const FILE = "nap.bt.kdl";

const nap = (seconds: number) => `format 1

// Kept through every edit.
tree nap id=1 {
    Root id=1 { Wait id=2 seconds=${seconds} }
}
`;

test.beforeEach(({ server }) => server.write(FILE, nap(11)));

test("a change on disk shows at once", async ({ editor, server }) => {
  await editor.open();
  server.write(FILE, nap(33));
  await expect(editor.node(2)).toContainText("33");
  await expect(editor.dialog).toBeHidden();
});

test("a conflict with the disk overwrites nothing until mine is kept", async ({ editor, server, page }) => {
  await editor.open();
  await editor.set(2, "seconds", "22");
  await expect(editor.saveButton).toContainText("unsaved");
  server.write(FILE, nap(33));
  await expect(editor.conflict.locator("pre")).toHaveText([/seconds=22/, /seconds=33/]);
  await expect(editor.dialog).toBeHidden();

  await editor.button("Decide later").click();
  await expect(editor.conflict).toBeHidden();
  await editor.saveButton.click();
  await expect(page.locator(".notice")).toContainText(`${FILE} has a conflict with the disk`);
  await expect(editor.conflict).toBeVisible();
  expect(server.read(FILE)).toBe(nap(33));

  await editor.button("Decide later").click();
  await editor.node(2).getByRole("button", { name: "conflict" }).click();
  await editor.button("Keep mine").click();
  await expect(editor.node(2)).not.toHaveAttribute("data-conflict");
  await editor.save();
  expect(server.read(FILE)).toBe(nap(22));
});

test("a conflict with the disk can be settled for the disk", async ({ editor, server }) => {
  await editor.open();
  await editor.set(2, "seconds", "22");
  await expect(editor.saveButton).toContainText("unsaved");
  server.write(FILE, nap(33));
  await editor.button("Take the disk's").click();
  await expect(editor.node(2)).toContainText("33");
  await expect(editor.saveButton).toContainText("Saved");
  expect(server.read(FILE)).toBe(nap(33));
});

test("two tabs follow each other, and the slower asks before it overwrites", async ({ editor }) => {
  await editor.open();
  const other = await editor.anotherTab();
  await expect(other.node(2)).toContainText("11");
  await editor.set(2, "seconds", "22");
  await expect(other.node(2)).toContainText("22");

  const release = await other.delay("command");
  await other.set(2, "seconds", "44");
  await editor.set(2, "seconds", "33");
  await expect(editor.node(2)).toContainText("33");
  release();

  await expect(other.conflict).toContainText("another tab or the disk");
  await expect(other.node(2)).toContainText("33");
  await other.page.keyboard.press("Enter");
  await expect(other.conflict.locator("pre")).toHaveText([/seconds=44/, /seconds=33/]);
  await expect(editor.conflict).toBeHidden();
  await other.button("Keep mine").click();
  await expect(editor.node(2)).toContainText("44");
});

test("killing the server loses no edit, made before or meanwhile", async ({ editor, server, page }) => {
  await editor.open();
  await editor.set(2, "seconds", "22");
  await expect(editor.node(2)).toContainText("22");
  await server.kill();
  await expect(page.getByRole("alert")).toContainText("not answering");
  await editor.set(2, "name", "Doze");
  expect(server.read(FILE)).toBe(nap(11));

  await server.start();
  await expect(editor.node(2)).toContainText("Doze");
  await expect(page.getByRole("alert")).toBeHidden();
  await page.reload();
  await editor.save();
  expect(server.read(FILE)).toMatch(/Wait id=2 (seconds=22 name="?Doze"?|name="?Doze"? seconds=22) }/);
});

test("a file that does not parse is shown, left alone, and picked up once mended", async ({ editor, server, page }) => {
  const broken = "tree torn {\n    Root { Wait seconds=1/2 }\n}\n";
  server.write("torn.bt.kdl", broken);
  await editor.open();
  await editor.set(2, "seconds", "22");
  await editor.save();
  expect(server.read("torn.bt.kdl")).toBe(broken);

  await page.getByRole("button", { name: "Does not parse" }).click();
  await expect(editor.dialog.locator("mark")).toContainText("seconds=1/2");
  server.write("torn.bt.kdl", broken.replace("1/2", "0.5"));
  await expect(editor.dialog).toBeHidden();
  await expect(page.locator(".tree-list .row-name")).toHaveText(["nap", "torn"]);
});

test("closing the tab keeps what was being typed", async ({ editor, server, page }) => {
  server.write(FILE, nap(11).replace("Root", "blackboard { float rest 1 }\n    Root"));
  await editor.open();
  const other = await editor.anotherTab();
  for (const tab of [other, editor]) await tab.showTab("Blackboard");
  await page.getByLabel("Default").fill("42");
  page.on("dialog", (question) => void question.accept());
  await page.close({ runBeforeUnload: true });
  await expect(other.page.getByLabel("Default")).toHaveValue("42.0");
});
