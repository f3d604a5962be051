import type { Locator } from "@playwright/test";
import { camp, FILE } from "./camp";
import { press, settled } from "./drawing";
import { expect, test, type Editor } from "./fixtures";

const CHINESE = /\p{Script=Han}/u;

/** Each of these is in English, and turns Chinese when the language is switched. The focus stays where it is. */
async function followLanguage(editor: Editor, ...messages: Locator[]) {
  for (const message of messages) await expect(message).toHaveText(/^\P{Script=Han}+$/u);
  await editor.page.getByTitle("Switch to Chinese").dispatchEvent("click");
  for (const message of messages) await expect(message).toHaveText(CHINESE);
}

test("problems, a notice, a reason by a box, suggestions and the export's details follow the language", async ({
  editor,
  server,
  page,
}) => {
  server.write(FILE, camp({ "seconds=4": "seconds=nonsense" }));
  await editor.open("camp");
  await editor.node(4).click();
  await press(page, "u");
  await editor.field("when").fill("re");
  const messages = [".dock .problem", ".node-problems .problem >> nth=0", ".notice p", "[role=option] small >> nth=0"];
  await followLanguage(editor, ...messages.map((it) => page.locator(it)));
  expect((await editor.exportButton.getAttribute("title"))?.split("\n")[1]).toMatch(CHINESE);
  await expect(editor.node(4)).toHaveAttribute("title", CHINESE);

  await press(page, "Escape", "Escape");
  await editor.button("English").click();
  await editor.showTab("Blackboard");
  await page.getByLabel("Default").fill("north");
  await press(page, "Enter");
  await followLanguage(editor, page.locator(".key-row .refusal"));
});

test("a conflict and a test's details follow the language", async ({ editor, server, page }) => {
  const failing = { "    tick\n": '    tick\n    expect "1 > 2"\n' };
  server.write(FILE, camp(failing));
  await editor.open("camp");
  await editor.set(3, "seconds", "31");
  await settled(page);
  server.write(FILE, camp({ ...failing, "seconds=3": "seconds=32" }));
  await editor.showTab("Tests");
  await followLanguage(editor, editor.conflict.locator("> p"), page.locator(".test-results pre"));
});

test("a run's errors and a refused seed follow the language", async ({ editor, server, page }) => {
  server.write(
    FILE,
    "event hit int\ntree flood { Root { Sequence { Repeat times=65 pace=at_once { SendEvent hit value=1 }; CheckEvent hit } } }\n",
  );
  await editor.open();
  await editor.showTab("Try it");
  await editor.button("Step").click();
  await page.getByLabel("Seed").fill("lucky");
  await press(page, "Enter");
  await followLanguage(editor, page.locator(".run-error"), page.locator(".run-setting .refusal"));
});

test("an import's notes follow the language", async ({ editor, page }) => {
  const choosing = page.waitForEvent("filechooser");
  await editor.open();
  await editor.button("Import…").click();
  await (await choosing).setFiles({ name: "torn.xml", mimeType: "", buffer: Buffer.from("<root><BehaviorTree>") });
  await followLanguage(editor, page.locator(".import-report details li"));
});
