import type { Page } from "@playwright/test";
import { press } from "./drawing";
import { expect, test } from "./fixtures";

/** The controls that stick out of the side of their panel, or are too narrow for their own words. */
function clipped(page: Page): Promise<string[]> {
  return page.locator("button, select, input, textarea").evaluateAll((controls) =>
    controls
      .filter((control) => control.checkVisibility() && !control.closest(".react-flow"))
      .filter((control) => {
        const panel = control.closest("dialog, .app-top, .app-left, .app-centre, .app-right") ?? document.body;
        const [own, room] = [control.getBoundingClientRect(), panel.getBoundingClientRect()];
        const isOutside = own.left < room.left || own.right > Math.min(room.right, innerWidth);
        return isOutside || (control.matches("button") && control.scrollWidth > control.clientWidth + 1);
      })
      .map((control) => control.ariaLabel ?? control.textContent ?? ""),
  );
}

for (const locale of ["en-GB", "zh-CN"]) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: 1280, height: 720 } });

    test("no control is clipped at 1280 by 720", async ({ editor, server, page }) => {
      server.addHero();
      await editor.open("flat");
      const check = async (shown: string) => {
        await expect(page.locator(shown).first()).toBeVisible();
        expect(await clipped(page)).toEqual([]);
      };
      await check(".definitions");
      await editor.node(4).click();
      await press(page, "Alt+2");
      await check(".dock .pair");
      await press(page, "Alt+3", "Alt+b");
      await check(".test-results");
      await press(page, "Alt+4", "Alt+g");
      await page.locator(".sheet > form > button").click();
      await check(".parameter");
      await press(page, "Escape", "F6", "?");
      await check(".shortcuts");
    });
  });
}
