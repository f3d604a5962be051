import type { Locator, Page } from "@playwright/test";
import { answer, expectShape, press } from "./drawing";
import { expect, test } from "./fixtures";

const PROJECT = `event alarm vec2
tree t {
    blackboard { float spare; float rest 2; vec2 home }
    Root id=1 { Sequence id=2 { Wait id=3 seconds=rest; CheckEvent alarm id=4 } }
}
tree odd { Root id=1 { Dance id=2 } }
`;

test.beforeEach(async ({ editor, server }) => {
  server.write("t.bt.kdl", PROJECT);
  await editor.open("t");
});

/** Types what will be refused. It must stay in the box, with the reason inside `beside`. */
async function refused(box: Locator, text: string, beside: Locator, reason: string | RegExp) {
  await box.fill(text);
  await box.press("Enter");
  await expect(beside.getByRole("alert")).toContainText(reason);
  await expect(box).toHaveValue(text);
  await expect(box.page().locator(".notice")).toBeHidden();
}

/** Answers for the server, for the edits that it is hard to make it refuse. */
async function refuseEdits(page: Page, held: Promise<unknown> = Promise.resolve()) {
  await page.route("**/api/command", (route) =>
    held.then(() => route.fulfill({ status: 422, json: { error: { en: "not now", zh: "现在不行" } } })),
  );
}

test("a key's refused name and default stay, with their own key", async ({ editor, page }) => {
  await editor.showTab("Blackboard");
  const [rest, home] = [page.getByRole("group", { name: "rest" }), page.getByRole("group", { name: "home" })];
  await refused(rest.getByLabel("Name"), "home", rest, "already has a key");
  await refused(home.getByLabel("Default"), "3 north", home, /\w/);
  await editor.button("Delete spare").click();
  await expect(page.locator(".key-row")).toHaveCount(2);
  await expect(rest.getByLabel("Name")).toHaveValue("home");
  await expect(home.getByLabel("Default")).toHaveValue("3 north");

  await rest.getByLabel("Name").press("Escape");
  await expect(rest.getByLabel("Name")).toHaveValue("rest");
  await home.getByLabel("Default").fill("3 4");
  await press(page, "Enter");
  await expect(home.getByLabel("Default")).toHaveValue("3.0 4.0");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await refused(page.getByLabel("New key"), "rest", page.locator(".new-key"), "already has a key");
});

test("a node's refused value and property stay, and Enter tries again", async ({ editor, page }) => {
  await editor.node(3).click();
  await refuseEdits(page);
  await refused(editor.field("seconds"), "7", page.locator(".inspector"), "not now");
  await page.unroute("**/api/command");
  await editor.field("seconds").press("Enter");
  await expect(editor.node(3)).toHaveText("Wait 7 s");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.getByRole("button", { name: /^odd/ }).click();
  await page.locator("[data-kind=Dance]").click();
  await refused(page.getByLabel("New property"), "id", page.locator(".inline-form"), "not for changing");
});

test("text that is refused after its box has gone is shown in the notice", async ({ editor, page }) => {
  let release = () => {};
  await refuseEdits(page, new Promise<void>((resolve) => (release = resolve)));
  await editor.set(3, "seconds", "rest * 9");
  await editor.node(4).click();
  release();
  await expect(page.locator(".notice")).toHaveText("“rest * 9” was not accepted: not now");
});

test("a prompt and a picker come back with what was refused", async ({ editor, page }) => {
  await editor.node(3).click();
  await answer(page, "x", "odd");
  await expect(editor.dialog.getByRole("alert")).toContainText("odd");
  await page.keyboard.type("er\n");
  await expectShape(page, "Root(Sequence(Run the tree odder, Check for alarm))");

  await refuseEdits(page);
  await answer(page, "s", "wait 2");
  await expect(editor.dialog.getByRole("alert")).toHaveText("not now");
  await expect(editor.dialog.getByRole("combobox")).toHaveValue("wait 2");
});

test("Try it keeps a refused key, event value, seed and tick length", async ({ editor, page }) => {
  await editor.showTab("Try it");
  const keys = page.getByRole("region", { name: "Keys" });
  await refused(keys.getByLabel("home"), "north", keys, /\w/);
  await refused(page.getByLabel("Seed"), "-1", page.locator(".run-setting").last(), "whole number");
  await refused(page.getByLabel("Seconds a tick"), "fast", page.locator(".run-setting").first(), "number of seconds");

  await page.getByLabel("Value of alarm").fill("loud");
  await editor.button("Send alarm").click();
  await expect(page.locator(".chips").getByRole("alert")).toBeVisible();
  await expect(page.getByLabel("Value of alarm")).toHaveValue("loud");
});
