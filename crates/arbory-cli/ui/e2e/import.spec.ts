import type { Page } from "@playwright/test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures";

const GUARD = JSON.stringify(
  {
    title: "guard",
    root: "a",
    nodes: {
      a: { name: "MemSequence", children: ["b", "d"] },
      b: { name: "Repeater", properties: { maxLoop: -1 }, child: "c" },
      c: { name: "Walk", title: "<b>巡逻</b>", properties: { speed: 2 } },
      d: { name: "Inverter" },
    },
  },
  null,
  1,
);
const MAIN = `<root BTCPP_format="4"><include path="parts/door.xml"/>
  <BehaviorTree ID="Enter"><SubTree ID="Door"/></BehaviorTree></root>`;
const DOOR = `<root BTCPP_format="4"><BehaviorTree ID="Door"><Sleep msec="500"/></BehaviorTree></root>`;

async function drop(page: Page, files: Record<string, string | Buffer>) {
  const listed = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
  const dataTransfer = await page.evaluateHandle((listed) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of listed) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, listed);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

test("imports a dropped file beside its namesake, reports, and undoes it", async ({ editor, server, page }) => {
  const mine = "tree guard id=5 { Root id=1 { NoOp id=2 } }\n";
  server.write("guard.bt.kdl", mine);
  await editor.open();
  const names = page.locator(".tree-list .row-name");

  await drop(page, { "guard.json": Buffer.from(`\ufeff${GUARD}`, "utf16le") });
  await expect(editor.dialog).toContainText("Imported 1 tree");
  await expect(editor.dialog).toContainText("guard_2.bt.kdl");
  await expect(editor.dialog.getByRole("listitem").filter({ hasText: "one pass a tick" })).toContainText(
    "guard.json:12",
  );
  await expect(editor.dialog.getByText("needs exactly one child")).toBeVisible();
  await editor.button("Close").click();
  await expect(names).toHaveText(["guard", "guard_guard"]);
  await expect(page.locator("[data-node]").filter({ hasText: "<b>巡逻</b>" })).toHaveCount(1);

  await page.keyboard.press("Control+Z");
  await expect(names).toHaveText(["guard"]);
  await expect(editor.saveButton).toContainText("Saved");
  await page.keyboard.press("Control+Y");
  await expect(names).toHaveCount(2);
  expect(existsSync(join(server.folder, "guard_2.bt.kdl"))).toBe(false);
  await editor.save();
  expect(server.read("guard.bt.kdl")).toBe(mine);
  expect(server.read("guard_2.bt.kdl")).toContain("speed=2");
  server.cli("build", ".", "--out", "export");

  await page.keyboard.press("Control+K");
  await page.keyboard.type("last import");
  await page.keyboard.press("Enter");
  await expect(editor.dialog).toContainText("Imported 1 tree");
});

test("says why an import failed, and takes a file with its include from the keyboard", async ({ editor, page }) => {
  await editor.open();
  await drop(page, { "main.xml": MAIN });
  await expect(editor.dialog).toContainText("Nothing was imported");
  await expect(editor.dialog.getByRole("listitem")).toContainText(["main.xml:1"]);
  await page.keyboard.press("Escape");
  await expect(editor.saveButton).toContainText("Saved");

  const choosing = page.waitForEvent("filechooser");
  await page.keyboard.press("Alt+I");
  const files = Object.entries({ "main.xml": MAIN, "door.xml": DOOR });
  await (await choosing).setFiles(files.map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })));
  await expect(editor.dialog).toContainText("Imported 2 trees");
});

test("imports the good files beside a bad one, and names the bad one", async ({ editor, page }) => {
  await editor.open();
  await drop(page, { "door.xml": DOOR, "cut.xml": DOOR.slice(0, 50) });
  await expect(editor.dialog).toContainText("Imported 1 tree");
  await expect(editor.dialog.getByRole("alert")).toContainText("1 file could not be imported");
  await expect(editor.dialog.getByRole("listitem").filter({ hasText: "malformed" })).toContainText("cut.xml:1");
  await editor.button("Close").click();
  await expect(page.locator(".tree-list .row-name").filter({ hasText: "Door" })).toHaveCount(1);
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("shows the report", async ({ editor, page }) => {
    await editor.open();
    await drop(page, { "guard.b3": GUARD });
    await expect(editor.dialog).toContainText("已导入 1 棵树");
    await expect(editor.dialog).toContainText("未转换 (1)");
  });
});
