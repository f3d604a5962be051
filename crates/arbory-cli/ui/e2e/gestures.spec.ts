import { CAMP, camp, FILE } from "./camp";
import { answer, expectShape, press, settled } from "./drawing";
import { expect, test } from "./fixtures";

const sequence = (branches: string) => `Root(Sequence(${branches}))`;

test("a node that is disabled and enabled keeps its condition", async ({ editor, server, page }) => {
  const text = camp({ "float rest 2": "entity job", "seconds=3": 'seconds=3 enabled="job == none"' });
  server.write(FILE, text);
  await editor.open("camp");
  await editor.select(3, 4);
  await press(page, "d");
  for (const id of [3, 4]) {
    await expect(editor.node(id)).toHaveAttribute("data-disabled");
    await expect(editor.node(id)).toContainText("disabled");
  }
  await editor.node(3).click();
  await expect(editor.field("enabled")).toHaveValue("job == none");
  await editor.button("Enable").click();
  await editor.node(4).click();
  await press(page, "d");
  await settled(page);
  await expect(page.locator("[data-disabled]")).toHaveCount(0);
  await expect(editor.node(3)).toContainText("enabled if job == none");
  await expect(editor.saveButton).toContainText("Saved");
});

test("unwrapping keeps a when and a weight", async ({ editor, server, page }) => {
  const wrapped = 'Invert id=6 when="rest > 1" weight=7 { Wait id=4 seconds=4 }';
  server.write(FILE, camp({ Sequence: "UtilitySelector", "Wait id=4 seconds=4": wrapped }));
  await editor.open("camp");
  await editor.node(6).click();
  await press(page, "u");
  await expect(editor.node(6)).toBeHidden();
  await editor.node(4).click();
  await expect(editor.field("when")).toHaveValue("rest > 1");
  await expect(editor.field("weight")).toHaveValue("7");
});

test.describe("on the camp", () => {
  test.beforeEach(async ({ editor, server }) => {
    server.write(FILE, CAMP);
    await editor.open("camp");
  });

  test("a key keeps its default through a change of type, or the change is refused", async ({ editor, page }) => {
    await editor.showTab("Blackboard");
    const rest = page.getByRole("group", { name: "rest" });
    await rest.getByLabel("Type").selectOption("int");
    await expect(rest.getByLabel("Type")).toHaveValue("int");
    await expect(rest.getByLabel("Default")).toHaveValue("2");
    await rest.getByLabel("Type").selectOption("bool");
    await expect(page.locator(".notice")).toContainText("would be lost");
    await expect(rest.getByLabel("Type")).toHaveValue("int");
    await expect(rest.getByLabel("Default")).toHaveValue("2");
  });

  test("Wrap and Unwrap take every selected node, and a value reaches every wrapper", async ({ editor, page }) => {
    await editor.select(3, 5);
    await press(page, "w");
    await expect(editor.dialog).toContainText("Wrap 2 nodes in");
    await page.keyboard.type("repeat 6\n");
    await expect(page.locator("[data-kind=Repeat]")).toHaveText([/6/, /6/]);
    await press(page, "u");
    await expectShape(page, sequence("Wait 3 s, Wait 4 s, Wait 5 s"));

    await editor.select(3, 4);
    await answer(page, "w", "selector");
    await expectShape(page, sequence("Selector(Wait 3 s, Wait 4 s), Wait 5 s"));
  });

  test("Change kind and Extract take every selected node", async ({ editor, page }) => {
    await editor.select(4, 5);
    await answer(page, "k", "jump 8");
    await expect(page.locator("[data-kind=Jump]")).toHaveText([/8/, /8/]);
    await answer(page, "x", "leaps");
    await expectShape(page, sequence("Wait 3 s, Run the tree leaps"));
    await editor.openTree("leaps");
    await expect(page.locator("[data-kind=Jump]")).toHaveCount(2);
  });

  test("a paste into another tree offers to bring its keys", async ({ editor, server, page }) => {
    const offer = page.locator(".missing-keys");
    await editor.set(3, "seconds", "rest");
    await press(page, "Control+c", "Control+v");
    await expectShape(page, sequence("Wait rest s, Wait rest s, Wait 4 s, Wait 5 s"));
    await expect(offer).toBeHidden();

    await editor.openTree("nap");
    await editor.node(2).click();
    await press(page, "Control+v");
    await expect(offer).toContainText("this tree lacks: rest");
    await press(page, "Control+z");
    await expect(offer).toBeHidden();
    await press(page, "Control+y");
    await editor.button("Bring the keys").click();
    await expect(offer).toBeHidden();
    await editor.save();
    expect(server.read(FILE)).toMatch(/tree nap id=2 {\s+blackboard {\s+float rest 2\s/);
  });

  test("a comment goes with its node through a move and a rename", async ({ editor, server, page }) => {
    await editor.node(3).click();
    await press(page, "Alt+ArrowDown");
    await answer(page, "F2", "Watch");
    await expectShape(page, sequence("Wait 4 s, Watch, Wait 5 s"));
    await editor.save();
    expect(server.read(FILE)).toMatch(/seconds=4\n +\/\/ The first watch\.\n +Wait id=3 .*Watch/);
  });

  test("a formatted file stays formatted when a leaf is wrapped and a test is deleted", async ({
    editor,
    server,
    page,
  }) => {
    server.cli("fmt", ".", "--check");
    await editor.node(4).click();
    await answer(page, "w", "invert");
    await editor.save();
    expect(server.read(FILE)).toContain("Invert");
    expect(server.cli("fmt", ".", "--check")).not.toContain(FILE);
    await editor.showTab("Tests");
    await editor.button("Delete the test “naps”").click();
    await editor.save();
    expect(server.read(FILE)).not.toContain("naps");
    expect(server.cli("fmt", ".", "--check")).not.toContain(FILE);
  });

  test("a search finds a test's step, and leads to the test", async ({ page }) => {
    await page.getByLabel("Search all trees").fill("start nap");
    await page.locator(".hit").filter({ hasText: "Test: naps" }).click();
    await expect(page.getByRole("tab", { name: "Tests" })).toHaveAttribute("aria-selected", "true");
    await expect(page.locator(".test-results [aria-current]")).toHaveText("naps");
  });
});
