import { banners, debugHero, ESCAPE, FIGHT, IDLE, pauseAtAbort, rewriteHero } from "./debugging";
import { expect, test } from "./fixtures";

test("each row says whether it is armed, and a bad one leaves the rest", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  const rows = page.locator(".arming");
  await editor.node(IDLE).click();
  await page.keyboard.press("F9");
  await expect(rows).toHaveText(["Armed"]);
  await page.getByLabel("Condition").fill("postion.x > 1");
  await page.getByLabel("Condition").press("Enter");
  await expect(rows).toHaveText([/^Not armed: there is no key postion/]);
  await editor.node(ESCAPE).click();
  await page.keyboard.press("F9");
  await expect(banners(page)).toContainText("Paused, because Escape starts.");

  await server.killGame();
  await expect(rows.last()).toHaveText("Not armed: the game has gone, so it waits for the next run");
  await server.startGame("--flat");
  await expect(banners(page)).toContainText("Paused, because Escape starts.");
  await expect(rows).toHaveText([/^Not armed: there is no key postion/, "Armed"]);
  await expect(page.getByLabel("For which agent").last().locator(":checked")).toHaveText("hero, by name");

  rewriteHero(server, `Rest id=${IDLE}`);
  await expect(rows.last()).toContainText("Not armed: the game's tree flat does not have this node");
});

test("a breakpoint for any agent sees a key change in its first frame", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  await pauseAtAbort(editor);
  await editor.button("Remove the breakpoint").click();
  await page.getByRole("button", { name: "Pause when orc changes" }).click();
  await page.getByRole("button", { name: "Move orc" }).press("ArrowUp");
  await page.getByLabel("For which agent").selectOption("any");
  await expect(page.locator(".arming")).toHaveText("Armed");
  await editor.button("Resume").first().click();
  await expect(banners(page)).toContainText("Paused, because orc changes.");
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("a breakpoint that is not armed says why", async ({ server, editor, page }) => {
    await debugHero(server, editor);
    await editor.node(FIGHT).click();
    await page.keyboard.press("Shift+F9");
    await page.getByLabel("条件").fill("chance(0.5)");
    await page.getByLabel("条件").press("Enter");
    await expect(page.locator(".arming")).toContainText("未生效：chance(0.5) 会抽取随机数");
  });
});
