import { expect, test, type Editor } from "./fixtures";

const nap = (seconds: number) => `tree nap id=1 { Root id=1 { Wait id=2 seconds=${seconds} } }\n`;

async function allShow(tabs: Editor[], text: string) {
  for (const tab of tabs) await expect(tab.node(2)).toContainText(text);
}

test("eight tabs follow each other, the disk and a restart, also once the first has closed", async ({
  editor,
  server,
}) => {
  server.write("nap.bt.kdl", nap(11));
  await editor.open();
  const others: Editor[] = [];
  while (others.length < 6) others.push(await editor.anotherTab());
  const last = await editor.anotherTab();
  await last.set(2, "seconds", "22");
  await allShow([editor, ...others], "22");
  await last.save();

  await editor.page.close();
  server.write("nap.bt.kdl", nap(33));
  await allShow([...others, last], "33");

  await server.kill();
  await expect(last.page.getByRole("alert")).toContainText("not answering");
  await server.start();
  await expect(last.page.getByRole("alert")).toBeHidden();
  server.write("nap.bt.kdl", nap(44));
  await allShow([...others, last], "44");
});

test("a frozen tab holds up no other, and catches up when it wakes", async ({ editor, server, page }) => {
  server.write("nap.bt.kdl", nap(11));
  await editor.open();
  const other = await editor.anotherTab();
  await allShow([other], "11");
  // A tab under test counts as visible, and the browser will not freeze it. These are the events that it would get.
  await page.evaluate(() => document.dispatchEvent(new Event("freeze")));
  server.write("nap.bt.kdl", nap(22));
  await allShow([other], "22");
  await allShow([editor], "11");
  await page.evaluate(() => document.dispatchEvent(new Event("resume")));
  await allShow([editor], "22");
});

test("a new tab is told all about a game that is already paused", async ({ editor, server, page }) => {
  await page.goto(await server.startGame("--flat"));
  const agents = (tab: Editor) => tab.page.locator(".agents .row");
  await expect(agents(editor).first()).toBeVisible();
  await page.keyboard.press("F8");
  await expect(editor.button("Resume").first()).toBeVisible();
  const other = await editor.anotherTab();
  await expect(agents(other)).toHaveCount(await agents(editor).count());
  await expect(other.button("Resume").first()).toBeVisible();
});
