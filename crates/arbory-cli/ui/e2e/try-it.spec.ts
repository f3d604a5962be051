import { expect, test } from "./fixtures";

test("simulates the hero, and saves the run as a test that guards the tree", async ({ editor, server, page }) => {
  server.addHero();
  await editor.open("flat");
  await editor.showTab("Try it");
  const dock = page.locator(".dock");
  const calls = dock.getByRole("region", { name: "Calls in the last tick" }).getByRole("listitem");

  for (const node of ["ChooseApproach", "ChooseRefuge", "Run"]) {
    await dock.getByLabel(node, { exact: true }).selectOption("running");
    await expect(dock.getByLabel(node, { exact: true })).toHaveValue("running");
  }
  await editor.button("Step").click();
  await expect(calls).toHaveText(["enter ChooseApproach", "run ChooseApproach", "enter Run", "run Run"]);
  await expect(editor.node(9)).toHaveAttribute("data-mark", "running");

  await dock.getByLabel("position").fill("6 0");
  await dock.getByLabel("position").press("Enter");
  await editor.button("Step").click();
  await expect(calls.first()).toHaveText("abort ChooseApproach");
  await expect(editor.node(5)).toHaveAttribute("data-mark", "running");
  await expect(editor.node(9)).not.toHaveAttribute("data-mark", "running");

  await editor.button("Save as test").click();
  await page.keyboard.type("flees the orc");
  await page.keyboard.press("Enter");
  const saved = dock.getByRole("listitem").filter({ hasText: "flees the orc" });
  await expect(saved).toHaveText("flees the orc");
  await expect(dock).toContainText("passed, 0 failed");
  await editor.save();
  expect(server.read("flat.bt.kdl")).toContain("set position 6");
  expect(server.cli("test", ".", "--filter", "flees the orc")).toContain("1 passed, 0 failed");

  await editor.set(3, "when", "false");
  await editor.button("Run tests").click();
  await expect(saved).toContainText("ChooseRefuge");
  await expect(editor.node(4)).toHaveAttribute("data-mark", "uncovered");
});

test("plays, pauses, sends events and resets", async ({ editor, server, page }) => {
  server.write("bell.bt.kdl", "tree bell { Root id=1 { WaitUntil id=2 { CheckEvent ring id=3 } } }\n");
  await editor.open();
  await editor.showTab("Try it");
  const summary = page.locator(".dock-summary");

  await editor.button("Play").click();
  await expect(summary).toContainText(/Tick ([3-9]|\d\d)/);
  await editor.button("Pause").click();
  await expect(editor.node(2)).toHaveAttribute("data-mark", "running");

  await editor.button("Send ring").click();
  await page.keyboard.press("Alt+S");
  await expect(summary).toContainText("success");

  await editor.button("Reset").click();
  await expect(summary).toContainText("Tick 0 ");
  await expect(editor.node(2)).not.toHaveAttribute("data-mark", "success");
});

test("a reset keeps the set-up, and a second one clears it", async ({ editor, server, page }) => {
  server.addHero();
  await editor.open("execution");
  await editor.showTab("Try it");
  const rest = page.getByLabel("Rest", { exact: true });
  await rest.selectOption("running");
  await editor.button("Step").click();
  await expect(editor.node(11)).toHaveAttribute("data-mark", "running");
  await editor.button("Reset").click();
  await expect(page.locator(".dock-summary")).toContainText("Tick 0 ");
  await expect(rest).toHaveValue("running");
  await editor.button("Reset").click();
  await expect(rest).toHaveValue("success");
});

test("the tests see what was typed just before", async ({ editor, server, page }) => {
  server.addHero();
  await editor.open("execution");
  await editor.node(6).click();
  await page.route("**/api/command", (route) => setTimeout(() => void route.continue(), 300));
  await editor.field("when").fill("false");
  await page.keyboard.press("Alt+3");
  await expect(page.locator(".dock-summary")).toHaveText(/, [1-9] failed$/);
});

test("a run survives reloading the page, and can still be saved", async ({ editor, server, page }) => {
  server.addHero();
  await editor.open("flat");
  await editor.showTab("Try it");
  const [dock, summary] = [page.locator(".dock"), page.locator(".dock-summary")];
  const typed = { "Seconds a tick": "0.25", Seed: "7", position: "6.0 0.0" };
  for (const [label, text] of Object.entries(typed)) {
    await dock.getByLabel(label).fill(text);
    await page.keyboard.press("Enter");
  }
  await dock.getByLabel("Run", { exact: true }).selectOption("running");
  for (let tick = 0; tick < 3; tick++) await editor.button("Step").click();
  await expect(summary).toContainText("Tick 3 ");
  const before = await summary.innerText();

  await page.reload();
  await expect(summary).toHaveText(before, { useInnerText: true });
  for (const [label, text] of Object.entries(typed)) await expect(dock.getByLabel(label)).toHaveValue(text);
  await expect(editor.node(5)).toHaveAttribute("data-mark", "running");
  await expect(editor.button("Save as test")).toBeEnabled();

  // The run of a tree that is not open is kept too.
  await page.getByRole("button", { name: /^decision/ }).click();
  await expect(summary).toContainText("Tick 0 ");
  await page.reload();
  await page.getByRole("button", { name: /^flat/ }).click();
  await expect(summary).toHaveText(before, { useInnerText: true });
});

test("a function of the game gives what is typed for it", async ({ editor, server, page }) => {
  const tree = `tree t { Root id=1 { Wait id=2 seconds=9 when="Health() > 50" } }`;
  server.write("t.bt.kdl", `function Health float\n${tree}`);
  await editor.open("t");
  await editor.showTab("Try it");
  await editor.button("Step").click();
  await expect(editor.node(2)).toHaveAttribute("data-mark", "closed");
  const health = page.locator(".dock").getByLabel("Health", { exact: true });
  await health.fill("80");
  await health.press("Enter");
  await editor.button("Step").click();
  await expect(editor.node(2)).toHaveAttribute("data-mark", "running");
});
