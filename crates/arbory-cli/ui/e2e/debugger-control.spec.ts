import { banners, debugHero, drop, FIGHT, pauseAtAbort, rewriteHero } from "./debugging";
import { expect, test } from "./fixtures";

test("a key is edited at a breakpoint", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  await pauseAtAbort(editor);
  const destination = page.getByRole("textbox", { name: "destination" });
  await destination.fill("north");
  await destination.press("Enter");
  await expect(destination).toHaveAttribute("aria-invalid", "true");
  await expect(destination).toHaveValue("north");
  await destination.fill("(1, 2)");
  await destination.press("Enter");
  await expect(page.locator('[data-key="destination"]')).toContainText("you");
  await expect(destination).toHaveValue("(1, 2)");
  await expect(banners(page)).toContainText("Paused, because Fight is aborted.");

  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await expect(destination).not.toBeEditable();
});

test("an event is sent with its value", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  const top = "WaitUntil id=20 { CheckEvent hit id=21 into=blow; Rest id=22 }";
  rewriteHero(server, top, { keys: "int blow", others: "event hit int" });
  await page.getByLabel("The event's value").fill("forty");
  await editor.button("Send").click();
  await expect(page.getByRole("alert")).toContainText("whole number");

  await page.getByLabel("The event's value").fill("40");
  await editor.button("Send").click();
  await expect(page.getByRole("form", { name: "Send an event" })).toContainText("Sent hit.");
  await expect(page.getByRole("textbox", { name: "blow" })).toHaveValue("40");
  await expect(editor.node(22)).toHaveAttribute("data-mark", "running");
});

test("a recording leaves the game paused, with its breakpoints", async ({ server, editor, page }) => {
  server.cli("demo", "--flat", "--record", "flat.arbrec");
  await debugHero(server, editor);
  await pauseAtAbort(editor);
  const clock = page.locator(".dock-bar .dock-summary");
  const pausedAt = (await clock.textContent()) ?? "";

  await drop(page, server.read("flat.arbrec"));
  await expect(banners(page)).toContainText("The game is still attached, with its breakpoints.");
  await expect(page.locator(".top-bar")).toContainText("recording");
  await editor.button("Close").click();
  await expect(banners(page)).toContainText("Paused, because Fight is aborted.");
  await expect(clock).toHaveText(pausedAt);
  await expect(page.locator(".arming")).toHaveText("Armed");
});

test("a restart keeps the past of the run that crashed", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  await pauseAtAbort(editor);
  await editor.button("Remove the breakpoint").click();
  const clock = page.locator(".dock-bar .dock-summary");
  const crashedAt = (await clock.textContent()) ?? "";
  await server.killGame();
  await server.startGame("--flat");

  await editor.button("Show that run").click();
  await expect(banners(page)).toContainText("This run of the game has ended.");
  await expect(clock).toHaveText(crashedAt);
  await expect(editor.node(FIGHT)).toHaveAttribute("data-mark", "aborted");
  await page.getByLabel("What to show").selectOption({ index: 0 });
  await expect(page.locator(".top-bar")).toContainText("live");
});
