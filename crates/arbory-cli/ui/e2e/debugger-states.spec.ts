import { causes, debugHero, rewriteHero } from "./debugging";
import { expect, test } from "./fixtures";

test("the graph shows the current state, why its transitions wait, and who holds a token", async ({
  server,
  editor,
  page,
}) => {
  await debugHero(server, editor);
  const guard = (id: number) => `Guard id=${id} token=post scope=global busy=wait { Wait seconds=1000 }`;
  const calm = `State calm id=21 { Parallel { ${guard(30)}; ${guard(31)} }; Go wary id=22 when=scared; Go wary on=noise }`;
  rewriteHero(server, `StateMachine id=20 { ${calm}; State wary id=25 }`, { keys: "bool scared" });
  await editor.button("States").click();
  await expect(editor.node(21)).toHaveAttribute("data-mark", "running");
  await editor.node(21).click();
  await expect(causes(page)).toContainText("The transition → wary was not taken, because its condition is false.");
  await expect(causes(page)).toContainText("The transition → wary was not taken, because its event was not waiting.");
  const tokens = page.getByRole("region", { name: "Shared tokens" });
  await expect(tokens).toContainText(/counted at.*post all agentsHeld byhero\s*Waitinghero/);

  await editor.node(21).dblclick();
  await editor.node(31).click();
  await editor.showTab("Crowd");
  await page.getByLabel("Watch the crowd").uncheck();
  await expect(page.locator(".why")).toContainText("does not know who holds the token");
  await page.getByLabel("Watch the crowd").check();
  await editor.showTab("Debug");
  await editor.node(21).click();

  await page.locator(".board").getByLabel("scared", { exact: true }).fill("true");
  await page.keyboard.press("Enter");
  await expect(page.locator(".path")).toContainText("State wary");
  await expect(causes(page)).toContainText("The transition → wary applied.");
  await expect(tokens).toHaveCount(0);
});
