import type { Page } from "@playwright/test";
import { expectShape, press, settled } from "./drawing";
import { expect, test } from "./fixtures";

const INPUT_METHOD = 229;
const OPTION = 1;

type Key = { key: string; code: string; windowsVirtualKeyCode: number; text?: string; modifiers?: number };

/** Presses a key as another platform reports it. The browser still does what it would do for that key. */
async function pressAs(page: Page, key: Key) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", ...key });
  await session.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
  await session.detach();
}

test.beforeEach(async ({ editor, server }) => {
  server.write("t.bt.kdl", "tree t { blackboard { float rest }; Root id=1 { Wait id=2 seconds=1 } }");
  await editor.open();
});

test.describe("on a Mac", () => {
  test.use({ userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/130.0" });
  const option = (page: Page, key: string, code: string, windowsVirtualKeyCode: number) =>
    pressAs(page, { key, code, windowsVirtualKeyCode, modifiers: OPTION });

  test("Option runs shortcuts with a letter, a digit or a dead key", async ({ editor, page }) => {
    await option(page, "™", "Digit2", 50);
    await expect(page.getByRole("tab", { name: "Try it" })).toHaveAttribute("aria-selected", "true");
    await option(page, "ß", "KeyS", 83);
    await expect(page.locator(".dock-summary")).toContainText("Tick 1 ");
    // On a French keyboard, Z is where W is on an American one.
    await option(page, "Â", "KeyW", 90);
    await expect(page.locator(".dock-summary")).toContainText("Tick 0 ");
    await option(page, "Dead", "KeyN", INPUT_METHOD);
    await expect(editor.dialog).toContainText("New tree");
  });

  test("Option leaves its letters to a text box", async ({ editor, page }) => {
    await editor.node(2).click();
    const letter = { key: "ß", code: "KeyS", keyCode: 83, altKey: true, bubbles: true, cancelable: true };
    const isLeft = await editor
      .field("name")
      .evaluate((box, init) => box.dispatchEvent(new KeyboardEvent("keydown", init)), letter);
    expect(isLeft).toBe(true);
    await expect(page.getByRole("tab", { name: "Problems" })).toHaveAttribute("aria-selected", "true");
  });
});

test("the keys that end a composition in Safari act on no box, form, prompt or picker", async ({ editor, page }) => {
  const staysWith = async (text: string) => {
    const box = await page.locator("input:focus, textarea:focus").elementHandle();
    await page.keyboard.insertText(text);
    for (const key of ["ArrowDown", "Tab", "Enter", "Escape"]) {
      await pressAs(page, { key, code: key, windowsVirtualKeyCode: INPUT_METHOD, text: key === "Enter" ? "\r" : "" });
      await settled(page);
      expect(await box?.evaluate((it: HTMLInputElement) => it.matches(":focus") && it.value), key).toBe(text);
    }
  };
  await editor.node(2).click();
  await press(page, "a");
  await staysWith("sel");
  await expect(page.getByRole("listbox").getByRole("option").first()).toHaveAttribute("aria-selected", "true");
  await press(page, "Escape", "F2");
  await staysWith("小睡");
  await press(page, "Enter");
  await expectShape(page, "Root(小睡)");

  await editor.field("seconds").selectText();
  await editor.field("seconds").focus();
  await staysWith("re");
  await press(page, "Escape", "Escape", "Alt+n");
  await staysWith("巡逻");
  await press(page, "Escape", "Alt+b");
  await staysWith("血量");
  await expect(page.locator(".key-row")).toHaveCount(1);
  await press(page, "Enter");
  await expect(page.locator(".key-row")).toHaveCount(2);
});
