import type { Page } from "@playwright/test";
import { press } from "./drawing";
import { expect, test } from "./fixtures";

const FILE = "duel.bt.kdl";
const DUEL = `action Walk
instant Strike
tree duel {
    blackboard { float hp 10 }
    Root id=1 {
        Sequence id=2 {
            Wait id=3 seconds=0.15
            Strike id=4
            Walk id=5
            WaitUntil id=6 { CheckEvent bell id=7 }
        }
    }
}
`;

test.beforeEach(async ({ editor, server }) => {
  server.write(FILE, DUEL);
  await editor.open();
  await editor.showTab("Try it");
});

const agents = (page: Page) => page.getByRole("group", { name: "Agents" }).getByRole("button");
const chosen = (page: Page) => page.getByRole("group", { name: "Agents" }).getByRole("button", { pressed: true });
const hp = (page: Page) => page.locator(".dock").getByLabel("hp", { exact: true });

async function stepTo(page: Page, tick: number, steps: number) {
  for (let step = 0; step < steps; step++) await page.getByRole("button", { name: "Step", exact: true }).click();
  await expect(page.locator(".dock-summary")).toContainText(`Tick ${tick} `);
}

test("keys, stubs, events and the canvas follow the chosen agent, and each gets a test", async ({
  editor,
  server,
  page,
}) => {
  const walk = page.getByLabel("Walk", { exact: true });
  await walk.selectOption("running");
  await editor.button("Add an agent").click();
  await expect(chosen(page)).toHaveText("agent_2");
  await expect(walk).toHaveValue("success");
  await hp(page).fill("3");
  await stepTo(page, 4, 4);
  await expect(editor.node(6)).toHaveAttribute("data-mark", "running");
  await editor.button("Send bell").click();
  await stepTo(page, 5, 1);
  await expect(editor.node(1)).toHaveAttribute("data-mark", "success");

  await editor.button("agent_1").click();
  await expect(editor.node(5)).toHaveAttribute("data-mark", "running");
  await expect(walk).toHaveValue("running");
  await expect(hp(page)).toHaveValue("10.0");

  await editor.button("Save as test").click();
  await expect(editor.dialog).toContainText("Each of the 2 agents");
  await page.keyboard.type("duel\n");
  await expect(page.locator(".test-results li")).toHaveText(["duel (agent_1)", "duel (agent_2)"]);
  await editor.save();
  expect(server.cli("test", ".")).toContain("2 passed, 0 failed");
});

test("Back and Reset keep the chosen agent while the run has it", async ({ editor, page }) => {
  await editor.button("Add an agent").click();
  await editor.button("agent_1").click();
  await stepTo(page, 2, 2);
  await editor.button("Add an agent").click();
  await expect(agents(page)).toHaveCount(3);
  await editor.button("agent_2").click();
  await editor.button("Back").click();
  await stepTo(page, 1, 0);
  await expect(agents(page)).toHaveCount(2);
  await expect(chosen(page)).toHaveText("agent_2");
  await editor.button("Reset").click();
  await stepTo(page, 0, 0);
  await expect(chosen(page)).toHaveText("agent_2");
  await editor.button("Reset").click();
  await expect(agents(page)).toHaveText(["agent_1"]);
});

test("a run is saved and loaded, also after a reload of the page", async ({ editor, page }) => {
  await expect(editor.button("Load state")).toBeDisabled();
  await stepTo(page, 1, 1);
  await editor.button("Save state").click();
  await hp(page).fill("3");
  await stepTo(page, 4, 3);
  await page.reload();
  await expect(editor.node(6)).toHaveAttribute("data-mark", "running");
  await expect(hp(page)).toHaveValue("3.0");
  await editor.button("Load state").click();
  await expect(editor.node(3)).toHaveAttribute("data-mark", "running");
  await expect(hp(page)).toHaveValue("10.0");
});

test("a saved test fails once a call in the middle of a stretch is deleted", async ({ editor, page }) => {
  await stepTo(page, 6, 6);
  await editor.button("Save as test").click();
  await page.keyboard.type("strikes\n");
  await expect(page.locator(".dock-summary")).toHaveText("1 passed, 0 failed");
  await editor.node(4).click();
  await press(page, "Delete");
  await editor.button("Run tests").click();
  await expect(page.locator(".dock-summary")).toHaveText("0 passed, 1 failed");
  await expect(page.locator(".test-results pre")).toContainText("Strike");
});

test("a seed is sent as it was typed, and so is not rounded", async ({ page }) => {
  const seed = "18446744073709551615";
  await page.getByLabel("Seed").fill(seed);
  const running = page.waitForResponse((response) => response.request().postData()?.includes(`"${seed}"`) ?? false);
  await press(page, "Enter");
  expect((await running).ok()).toBe(true);
  await page.reload();
  await expect(page.getByLabel("Seed")).toHaveValue(seed);
});
