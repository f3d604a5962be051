import type { Page } from "@playwright/test";
import { agent, agents, debugHero, rewriteHero } from "./debugging";
import { expect, test } from "./fixtures";

const CHORE = { others: 'tree chore id=7 { Root id=1 { Rest id=2 name="Sweep" } }' };
const troubles = (page: Page) => page.getByRole("region", { name: "Stuck and flapping" });

test("an agent counts once in a tree that it calls thrice, and is found by it", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  rewriteHero(server, "Parallel id=20 { SubTree chore id=21; SubTree chore id=22; SubTree chore id=23 }", CHORE);
  await page.locator(".path").getByRole("button", { name: /Sweep/ }).first().click();
  await page.keyboard.press("Alt+5");
  await expect(editor.node(2)).toContainText("1 agent");

  for (const found of ["sweep", "chore"]) {
    await page.getByLabel("Search agents").fill("Escape");
    await expect(agents(page)).toContainText("No agent matches.");
    await page.getByLabel("Search agents").fill(found);
    await expect(agent(page)).toBeVisible();
  }
});

test("an action that is meant to last is not stuck, and one that is awaited is", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  await page.keyboard.press("Alt+5");
  await page.getByLabel("Seconds until stuck").fill("0.2");
  await page.getByLabel("Seconds until stuck").press("Enter");
  rewriteHero(server, 'Rest id=20 name="Laze"');
  await expect(page.locator(".path")).toContainText(/Laze.*[4-9]\.\d s/);
  await expect(troubles(page)).toContainText("No agent is stuck or flapping.");
  await page.getByLabel("Which agents").selectOption("stuck");
  await expect(agents(page)).toContainText("No agent matches.");

  rewriteHero(server, 'Sequence id=21 { Rest id=20 name="Laze"; NoOp id=22 }');
  await expect(troubles(page)).toContainText("Stuck at Laze");
  await expect(agent(page)).toContainText("stuck");
});

test("branches of one tick flap, and a `when` is not blamed on inertia", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  await page.keyboard.press("Alt+5");
  const turns = 'SetBlackboard turn #false id=21 name="Off" when=turn; SetBlackboard turn #true id=22 name="On"';
  rewriteHero(server, `PrioritySelector id=20 { ${turns} }`, { keys: "bool turn" });
  await expect(troubles(page)).toContainText("Flapping between Off and On");

  const eager = 'Rest id=31 name="Eager" weight=2 when="chance(0.5)"';
  rewriteHero(server, `UtilitySelector id=30 dynamic=#true { ${eager}; Rest id=32 name="Lazy" }`);
  await expect(troubles(page)).toContainText("Give Eager a “while” that is looser than chance(0.5)");
  await expect(troubles(page)).not.toContainText("inertia");
});
