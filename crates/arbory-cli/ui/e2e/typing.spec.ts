import { CAMP, camp, FILE } from "./camp";
import { press, settled } from "./drawing";
import { expect, test } from "./fixtures";

test.beforeEach(async ({ editor, server }) => {
  server.write(FILE, camp({ "float rest 2": "float rest 2; float range 9" }));
  await editor.open("camp");
  await editor.node(3).click();
  await editor.field("seconds").selectText();
  await editor.field("seconds").focus();
});

test("a half-typed value is checked and not stored, and leaving the box stores it once", async ({ editor, page }) => {
  const commands: string[] = [];
  page.on("request", (request) => request.url().endsWith("/api/command") && commands.push(request.postData() ?? ""));
  await page.keyboard.type("rest *");
  await expect(page.locator(".node-problems .icon-error")).toBeVisible();
  await expect(editor.node(3)).toHaveText("Wait 3 s");
  await page.keyboard.type(" 2");
  await expect(page.locator(".node-problems")).toBeEmpty();
  expect(commands).toEqual([]);
  await editor.node(4).click();
  await expect(editor.node(3)).toContainText("rest * 2");
  await expect(editor.node(4)).toHaveAttribute("data-selected");
  expect(commands).toHaveLength(1);
});

test("a preview's refusal shows at the foot of the panel", async ({ page }) => {
  await page.route("**/api/preview", (route) =>
    route.fulfill({ status: 422, json: { error: { en: "not so", zh: "不行" } } }),
  );
  await page.keyboard.type("7");
  await expect(page.locator(".node-problems")).toHaveText("not so");
  await press(page, "Escape");
  await expect(page.locator(".node-problems")).toBeEmpty();
});

test("a change on disk in the middle of typing asks only about the whole value", async ({ editor, server, page }) => {
  await page.keyboard.type("rest *");
  server.write(FILE, camp({ "seconds=3": "seconds=32" }));
  await expect(editor.node(3)).toContainText("32");
  await expect(editor.conflict).toBeHidden();
  await page.keyboard.type(" 2\n");
  await expect(editor.conflict.locator("pre")).toHaveText([/rest \* 2/, /32/]);
  await editor.button("Keep mine").click();
  await editor.save();
  expect(server.read(FILE)).toBe(camp({ "seconds=3": 'seconds="rest * 2"' }));
});

test("typing whose node is deleted on disk is shown, and not stored", async ({ editor, server, page }) => {
  await page.keyboard.type("rest *");
  server.write(FILE, CAMP.replace(/ *Wait id=3.*\n/, ""));
  await expect(page.locator(".notice")).toContainText("“rest *” was not stored");
  await settled(page);
  await expect(editor.saveButton).toContainText("Saved");
});

test("leaving the page stores what was typed", async ({ editor, page }) => {
  const other = await editor.anotherTab();
  await page.keyboard.type("77");
  page.on("dialog", (question) => void question.accept());
  await page.close({ runBeforeUnload: true });
  await expect(other.node(3)).toContainText("77");
});

test("Tab completes the text as it is, however late the answer, and later keys follow it", async ({ editor, page }) => {
  await page.keyboard.type("r");
  await expect(page.getByRole("listbox").getByRole("option").first()).toContainText("rest");
  const release = await editor.delay("complete");
  await page.keyboard.type("a");
  await press(page, "Tab");
  await page.keyboard.type(" + re");
  await press(page, "Tab", "Enter");
  release();
  await expect(editor.node(3)).toHaveText("Wait range + rest s");
});

test("an arrow and Enter choose from the answer for the text as it is", async ({ editor, page }) => {
  await page.keyboard.type("r");
  await expect(page.getByRole("listbox").getByRole("option").first()).toContainText("rest");
  await press(page, "ArrowDown");
  const release = await editor.delay("complete");
  await page.keyboard.type("a");
  await press(page, "ArrowDown", "Enter", "Enter");
  release();
  await expect(editor.node(3)).toHaveText("Wait range s");
});

test("Tab with nothing to complete goes to the next box, with what is typed after it", async ({ editor, page }) => {
  await editor.field("when").focus();
  const release = await editor.delay("complete");
  await page.keyboard.type("rest > 1");
  await press(page, "Tab");
  await page.keyboard.type("rest > 0\n");
  release();
  await expect(editor.node(3)).toContainText("rest > 0");
  await expect(editor.field("when")).toHaveValue("rest > 1");
  await expect(editor.field("while")).toHaveValue("rest > 0");
});
