import { expect, test } from "./fixtures";

test("offers the hero, exports him, and the command line runs the export", async ({ editor, server, page }) => {
  await editor.open();
  await editor.button("Add the hero sample").click();
  await page.getByRole("button", { name: /^execution/ }).click();
  await expect(editor.exportButton).toContainText("not yet");
  await editor.exportButton.click();
  await expect(editor.exportButton).toContainText("up to date");

  const run = () => server.cli("run", "export", "--tree", "execution", "--ticks", "1");
  expect(run()).toContain("enter Rest");

  await editor.node(6).click();
  await editor.button("idle").click();
  await expect(editor.exportButton).toContainText("stale");
  await editor.exportButton.click();
  await expect(editor.exportButton).toContainText("up to date");
  expect(run()).toContain("enter Attack");

  await editor.set(6, "when", "nonsense");
  await expect(editor.exportButton).toContainText("has errors");
});

test("creates, filters, renames, duplicates and deletes trees", async ({ editor, server, page }) => {
  await editor.open();
  const names = page.locator(".tree-list .row-name");
  await page.keyboard.press("Alt+N");
  await editor.dialog.getByLabel("Name").fill("spell");
  await editor.dialog.getByLabel("Kind").selectOption("skill");
  await editor.dialog.getByLabel("How many").fill("2");
  await editor.button("Create").click();
  await expect(names).toHaveText(["spell_1", "spell_2"]);

  await editor.button("Rename tree").click();
  await editor.dialog.getByLabel("Name").fill("spell_2");
  await page.keyboard.press("Enter");
  await expect(editor.dialog.getByRole("alert")).toContainText("spell_2");
  await editor.dialog.getByLabel("Name", { exact: true }).fill("fire");
  await page.keyboard.press("Enter");
  await expect(editor.dialog).toBeHidden();

  await editor.button("Duplicate tree").click();
  await page.keyboard.type("ice");
  await page.keyboard.press("Enter");
  await expect(page.locator(".inspector h2")).toHaveText("ice");
  await page.getByLabel("Kind of tree", { exact: true }).selectOption("ai");
  await page.getByLabel("Show trees of one kind").selectOption("ai");
  await expect(names).toHaveText(["ice"]);

  await editor.button("Delete tree").click();
  await editor.dialog.getByRole("button", { name: "Delete" }).click();
  await expect(page.locator(".tree-list")).toContainText("No tree is of this kind");
  await page.getByLabel("Show trees of one kind").selectOption("");
  await expect(names).toHaveCount(2);
  await editor.button("Undo").click();
  await expect(names).toHaveCount(3);
  await editor.save();
  expect(server.cli("fmt", ".", "--check")).not.toContain(".bt.kdl");
});

test("searches across trees, and goes to a hit", async ({ editor, server, page }) => {
  server.addHero();
  await editor.open("decision");
  await page.getByLabel("Search all trees").fill("Attack");
  await page
    .locator(".hit")
    .filter({ hasText: /execution$/ })
    .click();
  await expect(page.locator(".inspector h2")).toContainText("Attack");
  await expect(editor.field("when")).toHaveValue("goblin_alive");
});

test("renaming a key reaches every use, and nothing else", async ({ editor, server, page }) => {
  server.addHero();
  const before = server.read("flat.bt.kdl");
  await editor.open("flat");
  await editor.showTab("Blackboard");
  await page.getByRole("group", { name: "destination" }).getByLabel("Name").fill("goal");
  await page.keyboard.press("Enter");
  await expect(editor.node(5)).toContainText("goal");
  await editor.save();
  expect(server.read("flat.bt.kdl")).toBe(before.replace(/(vec2 |=)destination/g, "$1goal"));
});

test("markup in names and notes stays text", async ({ editor, server, page }) => {
  const markup = "<b class='markup'>bold</b>";
  server.write(
    "odd.bt.kdl",
    `action Act doc="${markup}"
tree "${markup}" {
    blackboard { string mood "${markup}" }
    Root id=1 { Act id=2 name="${markup}" note="${markup}" }
}
test "${markup}" { start "${markup}"; tick }
`,
  );
  await editor.open();
  const showsText = async (panel: string) => {
    await expect(page.locator(panel)).toContainText(markup);
    await expect(page.locator(".markup")).toHaveCount(0);
  };

  await showsText(".tree-list");
  await showsText('[data-node="2"]');
  await editor.node(2).click();
  await expect(editor.field("note")).toHaveValue(markup);
  await showsText(".inspector header");
  await editor.showTab("Tests");
  await showsText(".test-results");
  await page.getByLabel("Search all trees").fill(markup);
  await showsText(".hit >> nth=0");
  await page.getByLabel("Search all trees").clear();
  await editor.button("Delete tree").click();
  await showsText("dialog");
});

test("an empty folder that was given says what to do, without the sample", async ({ editor, server, page }) => {
  server.arguments.push(".");
  await editor.open();
  await expect(page.locator(".empty-state")).toContainText("Make one to begin");
  await expect(page.locator(".empty-state button")).toHaveText(["New tree", "Import…"]);
});

test("changes and deletes declarations, and deletes tests", async ({ editor, server, page }) => {
  const text = `action Jump { param height float 1.0 }
action Spare
tree t { Root id=1 { Jump id=2 height=2 } }
test jumps { start t; tick }
`;
  server.write("t.bt.kdl", text);
  await editor.open();
  await editor.button("Delete the declaration of Spare").click();
  await editor.node(2).click();
  await editor.button("Edit the declaration of Jump").click();
  await editor.dialog.getByRole("group", { name: "Parameter 1" }).getByLabel("Name").fill("rise");
  await editor.button("Change").click();
  await expect(editor.field("rise")).toHaveValue("2");
  await editor.showTab("Tests");
  await editor.button("Delete the test “jumps”").click();
  await expect(page.locator(".dock")).toContainText("No tests yet");
  await editor.save();
  expect(server.read("t.bt.kdl")).toBe(text.replaceAll("height", "rise").replace(/(action Spare|test).*\n/g, ""));
});

test("a long list of problems can be scrolled to its end", async ({ editor, server, page }) => {
  const unknown = Array.from({ length: 45 }, (_, index) => `Missing${index + 1}`);
  server.write("t.bt.kdl", `tree t { Root { Sequence { ${unknown.join("; ")} } } }`);
  await editor.open();
  const last = page.locator(".dock .row").last();
  await expect(async () => {
    await last.focus();
    expect(await last.textContent()).toContain("Missing45");
  }).toPass();
});
