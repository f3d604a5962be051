import { CAMP, FILE } from "./camp";
import { expect, test } from "./fixtures";

test.beforeEach(async ({ editor, server }) => {
  server.write(FILE, CAMP);
  await editor.open();
});

test("the export folder is stated once, for the editor and for arbory build", async ({ editor, server, page }) => {
  const folder = editor.button("Choose the export folder");
  await expect(folder).toHaveText("export");
  await folder.click();
  await editor.dialog.getByLabel("Folder").fill(" ");
  await editor.button("Use this folder").click();
  await expect(editor.dialog.getByRole("alert")).toContainText("needs a folder");
  await editor.dialog.getByLabel("Folder").fill("../game/trees");
  await page.keyboard.press("Enter");
  await expect(folder).toHaveText("../game/trees");
  expect(server.read("arbory.kdl")).toContain("../game/trees");

  await editor.exportButton.click();
  await expect(editor.exportButton).toContainText("up to date");
  expect([server.has("../game/trees"), server.has("export")]).toEqual([true, false]);
  server.remove("../game/trees");
  await expect(editor.exportButton).toContainText("not yet");
  server.cli("build", ".");
  await expect(editor.exportButton).toContainText("up to date");
});

test("the buttons follow an arbory.kdl that changes on disk", async ({ editor, server }) => {
  await editor.exportButton.click();
  await expect(editor.exportButton).toContainText("up to date");
  server.write("arbory.kdl", 'export "assets/ai"\n');
  await expect(editor.button("Choose the export folder")).toHaveText("assets/ai");
  await expect(editor.exportButton).toContainText("not yet");
  server.write("arbory.kdl", "exprot\n");
  await expect(editor.exportButton).toContainText("has errors");
  await expect(editor.exportButton).toHaveAttribute("title", /line 1 of `arbory.kdl`/);
});
