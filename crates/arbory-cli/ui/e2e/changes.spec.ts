import { CAMP, FILE } from "./camp";
import { answer, press, settled } from "./drawing";
import { expect, test } from "./fixtures";

const HEADING = { name: "Since the last commit" };

test.beforeEach(({ server }) => server.write(FILE, CAMP));

test("added, changed, moved and removed nodes and keys are marked, until they are committed", async ({
  editor,
  server,
  page,
}) => {
  server.commit();
  await editor.open("camp");
  const marks = (id: number) => editor.node(id).locator("[data-change]");
  await editor.set(3, "seconds", "33");
  await expect(marks(3)).toHaveText("Δ");
  await expect(marks(3)).toHaveAttribute("title", /seconds=3 → seconds=33/);
  await expect(page.getByRole("region", HEADING)).toContainText("seconds=3 → seconds=33");

  await editor.node(4).click();
  await press(page, "Delete");
  await answer(page, "w", "invert");
  await expect(page.locator("[data-kind=Invert] [data-change]")).toHaveText("+");
  await expect(marks(2)).toHaveText("−1");
  await expect(marks(2)).toHaveAttribute("title", /Removed +Wait seconds=4/);
  await editor.node(3).click();
  await press(page, "Shift+M");
  await expect(marks(3)).toHaveText(["↕", "Δ"]);

  await editor.showTab("Blackboard");
  await page.getByLabel("Default").fill("8");
  await press(page, "Enter");
  await expect(page.getByRole("region", HEADING)).toContainText(/float rest 2 → float rest 8/);

  await editor.save();
  await expect(marks(3)).toHaveCount(2);
  server.commit();
  await expect(page.locator("[data-change]")).toHaveCount(0);
});

test("a commit is noticed when the window gets the focus, and a new tree says that it is new", async ({
  editor,
  server,
  page,
}) => {
  server.commit();
  server.write("new.bt.kdl", "tree fresh { Root { NoOp } }\n");
  await page.clock.install();
  await editor.open("fresh");
  await expect(page.getByRole("region", HEADING)).toContainText("This tree is new.");
  // With the clock stopped, only the focus can make the page ask.
  await page.clock.pauseAt(Date.now() + 60_000);
  await expect(editor.button("Changes new")).toBeVisible();
  server.commit();
  await expect(async () => {
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    expect(await editor.button("Changes 0").count()).toBe(1);
  }).toPass();
});

test("an edit does not wait for the marks, and turning them off is remembered", async ({ editor, server, page }) => {
  server.commit();
  await editor.open("camp");
  const release = await editor.delay("changes*");
  await editor.set(3, "seconds", "33");
  await expect(editor.node(3)).toContainText("33");
  await settled(page);
  release();
  await editor.button("Changes 1").click();
  await expect(page.locator("[data-change]")).toHaveCount(0);
  await page.reload();
  await expect(editor.button("Changes")).toHaveAttribute("aria-pressed", "false");
  await press(page, "g");
  await expect(editor.node(3).locator("[data-change]")).toHaveText("Δ");
});

test("a project without Git has no marks and no button", async ({ editor, page }) => {
  await editor.open("camp");
  await editor.set(3, "seconds", "33");
  expect(await (await page.waitForResponse("**/api/changes*")).json()).toBeNull();
  await expect(page.locator("[data-change], .changes-button")).toHaveCount(0);
});
