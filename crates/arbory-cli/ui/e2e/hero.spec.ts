import type { Locator } from "@playwright/test";
import { answer, drag, expectShape, pointIn, press, settled } from "./drawing";
import { expect, test, type Editor } from "./fixtures";
import type { Server } from "./server";

const KEYS = [
  ["position", "vec2", "0 0"],
  ["orc", "vec2", "10.5 0"],
  ["goblin", "vec2", "7 0"],
  ["goblin_alive", "bool", "true"],
  ["destination", "vec2", "0 0"],
] as const;
const ESCAPE = "distance(position, orc) < 5";
const FIGHT = "goblin_alive && distance(position, goblin) < 12";
const FLAT =
  "Root(PrioritySelector(Escape(ChooseRefuge, Run to destination), " +
  "Fight(ChooseApproach, Sequence(Run to destination, Attack)), Idle))";

/** Leaves only the game's declarations in the folder, and gives the tests of the hero's own flat tree. */
function startFromNothing(server: Server): string {
  server.addHero();
  const flat = server.read("flat.bt.kdl");
  for (const tree of ["decision", "execution", "flat"]) server.remove(`${tree}.bt.kdl`);
  return flat.slice(flat.indexOf('\ntest "'));
}

/** The built tree must do what the hero's does: in the page, as an export, and under his tests. */
async function expectHero(editor: Editor, server: Server, tests: string) {
  await expect(editor.page.locator("[data-kind=Attack]")).toHaveAttribute("data-mark", "success");
  await expect(editor.exportButton).toContainText("up to date");
  const folder = /exports to (.*)/.exec((await editor.exportButton.getAttribute("title")) ?? "")?.[1] ?? "";
  expect(server.cli("run", folder, "--tree", "flat", "--ticks", "1")).toContain("enter Attack");
  server.write("tests.bt.kdl", tests);
  expect(server.cli("test", ".")).toContain("4 passed, 0 failed");
}

test("builds the hero's flat tree by keyboard", async ({ editor, server, page }) => {
  const tests = startFromNothing(server);
  await editor.open();
  await answer(page, "Alt+n", "flat");
  await expectShape(page, "Root(Do nothing)");
  await expect(editor.dialog).toBeHidden();

  const tabTo = async (control: Locator) => {
    await expect(control).toBeVisible();
    for (let presses = 0; presses < 40 && !(await control.evaluate((it) => it.matches(":focus"))); presses++) {
      await press(page, "Tab");
    }
    await expect(control).toBeFocused();
  };
  const typeOver = async (control: Locator, text: string) => {
    await tabTo(control);
    await press(page, "Control+a");
    await page.keyboard.type(text);
    await press(page, "Enter");
  };
  for (const [name, type, value] of KEYS) {
    await press(page, "Alt+b");
    await expect(page.locator(".new-key input")).toBeFocused();
    await page.keyboard.type(name);
    await press(page, "Tab");
    await page.keyboard.type(type);
    await press(page, "Tab", "Enter");
    await typeOver(page.getByRole("group", { name, exact: true }).getByLabel("Default"), value);
  }
  const fill = async (values: Record<string, string>) => {
    for (const [property, text] of Object.entries(values)) {
      await press(page, "e");
      await expect(page.locator(".inspector :focus")).toBeVisible();
      await typeOver(editor.field(property), text);
    }
  };

  await press(page, "F6");
  await answer(page, "a", "pri");
  await answer(page, "a", "gp");
  await answer(page, "F2", "Escape");
  await answer(page, "c", ESCAPE);
  await answer(page, "a", "refuge position");
  await fill({ threat: "orc", destination: "destination" });
  await answer(page, "s", "run destination");
  await press(page, "ArrowLeft");
  await answer(page, "s", "gp");
  await answer(page, "F2", "Fight");
  await answer(page, "c", FIGHT);
  await answer(page, "a", "appr position");
  await fill({ target: "goblin", destination: "destination" });
  await answer(page, "s", "run destination");
  await answer(page, "w", "seq");
  await answer(page, "a", "att");
  await press(page, "ArrowLeft", "ArrowLeft");
  await answer(page, "s", "rest");
  await answer(page, "F2", "Idle");
  await expectShape(page, FLAT);

  await press(page, "Control+e", "Alt+s");
  await expectHero(editor, server, tests);
});

test("builds the hero's flat tree by mouse", async ({ editor, server, page }) => {
  const tests = startFromNothing(server);
  await editor.open();
  await editor.button("New tree").first().click();
  await editor.dialog.getByLabel("Name").fill("flat");
  await editor.button("Create").click();
  await editor.showTab("Blackboard");
  for (const [name, type, value] of KEYS) {
    await page.locator(".new-key input").fill(name);
    await page.locator(".new-key select").selectOption(type);
    await page.locator(".new-key button").click();
    await page.getByRole("group", { name, exact: true }).getByLabel("Default").fill(value);
  }
  await editor.showTab("Node");

  /** Adds a node from the + on its parent, fills in its form, and gives its id. */
  const add = async (parent: number, kind: string, values: Record<string, string> = {}) => {
    await editor.button("Fit the tree").click();
    await page.locator(`[data-port="${parent}"]`).click();
    await page.getByRole("option", { name: kind, exact: true }).click();
    await settled(page);
    for (const [property, text] of Object.entries(values)) await editor.field(property).fill(text);
    return Number(await page.locator("[data-selected]").getAttribute("data-node"));
  };
  const root = Number(await page.locator("[data-kind=Root]").getAttribute("data-node"));
  const selector = await add(root, "PrioritySelector");
  const idle = await add(selector, "Rest", { name: "Idle" });
  const escape = await add(selector, "GatedParallel", { name: "Escape", when: ESCAPE });
  await add(escape, "ChooseRefuge", { from: "position", threat: "orc", destination: "destination" });
  await add(escape, "Run", { to: "destination" });
  const fight = await add(selector, "GatedParallel", { name: "Fight", when: FIGHT });
  await add(fight, "ChooseApproach", { from: "position", target: "goblin", destination: "destination" });
  const run = await add(fight, "Run", { to: "destination" });
  await editor.node(run).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Wrap in a node" }).click();
  await page.getByRole("option", { name: "Sequence", exact: true }).click();
  await add(Number(await page.locator("[data-kind=Sequence]").getAttribute("data-node")), "Attack");
  await editor.button("Fit the tree").click();
  const last = await pointIn(editor.node(fight), 0.5, 0.95);
  await drag(page, await pointIn(editor.node(idle)), last, "Child 3 of PrioritySelector");
  await expectShape(page, FLAT);

  await editor.exportButton.click();
  await editor.showTab("Try it");
  await editor.button("Step").click();
  await expectHero(editor, server, tests);
});
