import type { Page } from "@playwright/test";
import { expect, type Editor } from "./fixtures";
import type { Server } from "./server";

/** Ids in the trees `flat` and `execution`. */
export const [ESCAPE, FIGHT, ATTACK, IDLE] = [3, 6, 10, 11];

export const banners = (page: Page) => page.locator(".debug-banners");
export const causes = (page: Page) => page.locator(".causes");
export const agents = (page: Page) => page.getByRole("region", { name: /^(Agents|智能体)$/ });
export const agent = (page: Page) => agents(page).getByRole("button", { name: /^hero/ });

export async function attach(page: Page) {
  await page.keyboard.press("Alt+4");
  await page.getByRole("button", { name: /^(Attach to|连接)/ }).press("Enter");
  await expect(agent(page)).toHaveAttribute("aria-current", "true");
}

/** Starts the flat hero's game, and attaches an editor that is in a process of its own. */
export async function debugHero(server: Server, editor: Editor) {
  server.addHero();
  await server.startGame("--flat");
  await editor.open("flat");
  await attach(editor.page);
}

/** Saves a tree that has this under its `Root` in place of `flat`, which sends it to the game. */
export function rewriteHero(server: Server, top: string, { keys = "", others = "" } = {}) {
  const id = /tree flat id=(\d+)/.exec(server.read("flat.bt.kdl"))?.[1] ?? "";
  const board = `blackboard { vec2 position; vec2 orc; vec2 goblin; bool goblin_alive; ${keys} }`;
  server.write("flat.bt.kdl", `${others}\ntree flat id=${id} {\n${board}\nRoot id=1 { ${top} }\n}\n`);
}

/** Pauses the game at the step at which Fight is aborted. */
export async function pauseAtAbort(editor: Editor) {
  await editor.node(FIGHT).click();
  await editor.page.keyboard.press("Control+F9");
  await expect(editor.page.locator(".breakpoint[data-hit]")).toBeVisible();
}

export async function drop(page: Page, text: string) {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "crash.arbrec"));
    return transfer;
  }, text);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
