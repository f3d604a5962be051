import { causes, debugHero, ESCAPE, pauseAtAbort, rewriteHero } from "./debugging";
import { expect, test } from "./fixtures";

test("at Fight's abort, Escape is open and its condition is true", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  await pauseAtAbort(editor);
  await editor.node(ESCAPE).click();
  await expect(causes(page)).toContainText("Escape was asked and not refused, but has not been ticked.");
  await expect(causes(page)).toContainText("when distance(position, orc) < 5 is true");
  await expect(causes(page)).not.toContainText("closed");
  await expect(editor.node(ESCAPE)).not.toHaveAttribute("data-mark", "closed");
});

test("an abort's first step names its cause, and a later node is not yet reached", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  await pauseAtAbort(editor);
  await page.locator(".steps").getByRole("button", { name: "ChooseApproach aborted" }).click();
  await expect(causes(page)).toContainText("ChooseApproach was aborted along with Fight.");
  await expect(causes(page)).toContainText("Fight was interrupted by Escape.");
  await editor.node(11).click();
  await expect(causes(page)).toContainText("This tick has not come to Idle so far.");
});

test("an End is named as the cause of the aborts that it brings", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  rewriteHero(server, "Parallel id=20 { Rest id=21; End id=22 }");
  await editor.node(21).click();
  await expect(causes(page)).toContainText("Rest was aborted, because End ended its tree.");
});
