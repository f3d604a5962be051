import type { Page } from "@playwright/test";
import { press } from "./drawing";
import { expect, test } from "./fixtures";

const GUARD = `enum Stance stand crouch
tree guard id=1 {
    blackboard { float sight 10.0 scope=const; Stance stance scope=const }
    Root { Wait seconds=sight when="stance == stand" }
}
variant sniper id=2 of=guard { sight 30 }
`;

const box = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const cell = (page: Page, name: string) => page.locator("td").filter({ has: box(page, name) });

test.beforeEach(({ server }) => server.write("guard.bt.kdl", GUARD));

test("a cell is inherited until it is edited, and can be reset", async ({ editor, page, server }) => {
  await editor.open("guard");
  await editor.button("Variants").click();
  await editor.button("New variant of sniper").click();
  await page.keyboard.type("owl");
  await press(page, "Enter");
  await expect(box(page, "sight of owl")).toHaveValue("30");
  await expect(box(page, "sight of owl")).toHaveAttribute("title", "Inherited from sniper");

  await box(page, "sight of owl").fill("far");
  await press(page, "Enter");
  await expect(cell(page, "sight of owl").locator(".refusal")).toContainText("float");
  await box(page, "sight of owl").fill("15");
  await press(page, "Enter");
  await expect(cell(page, "sight of owl")).toHaveAttribute("data-value", "own");
  await box(page, "stance of sniper").selectOption("crouch");
  await expect(box(page, "stance of owl")).toHaveValue("crouch");
  await editor.button("Let sniper inherit sight").click();
  await expect(box(page, "sight of sniper")).toHaveValue("10.0");
  await press(page, "Control+z");
  await expect(box(page, "sight of sniper")).toHaveValue("30");
  await editor.save();
  expect(server.read("guard.bt.kdl")).toMatch(/stance crouch\s+}\s+variant owl id=\d+ of=sniper {\s+sight 15.0\s+}/);
});

test("a variant opens as its table, and is tried, renamed and deleted there", async ({ editor, page }) => {
  await editor.open("sniper");
  await expect(page.getByLabel("Variant of", { exact: true })).toHaveValue("guard");
  await press(page, "Alt+s");
  await expect(page.locator(".dock").getByLabel("sight")).toHaveValue("30.0");
  await editor.button("Rename sniper").click();
  await page.keyboard.type("ace");
  await press(page, "Enter");
  await editor.button("Delete ace").click();
  await editor.dialog.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("rowheader")).toHaveText(["guard"]);
});
