import { attach, banners, causes, debugHero, drop, FIGHT } from "./debugging";
import { expect, test } from "./fixtures";

test("a run whose start was not watched has only a lower bound", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  await expect(editor.node(2)).toHaveAttribute("data-mark", "running");
  await editor.button("Detach").click();
  await attach(page);
  await editor.node(2).click();
  await expect(causes(page)).toContainText(
    /PrioritySelector has been running for at least .* Its start was not watched/,
  );
});

test("a frozen game is not called live", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  await expect(page.locator(".top-bar")).toContainText("live");
  server.signalGame("SIGSTOP");
  await expect(page.locator(".top-bar")).toContainText("not responding");
  await expect(banners(page)).toContainText("The game is not running frames.");
  server.signalGame("SIGCONT");
  await expect(page.locator(".top-bar")).toContainText("live");
});

test("alerts follow the timeline, and go when the crowd is not watched", async ({ server, editor, page }) => {
  await debugHero(server, editor);
  const why = page.locator(".why");
  await expect(why).toContainText("Flapping between");
  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await expect(banners(page)).toContainText("Rewound to");
  await expect(why).not.toContainText("Flapping between");
  await page.keyboard.press("End");
  await expect(why).toContainText("Flapping between");

  await page.keyboard.press("Alt+5");
  await page.getByLabel("Watch the crowd").uncheck();
  await expect(page.getByRole("region", { name: "Stuck and flapping" })).toContainText("has not been counted");
  await expect(why).not.toContainText("Flapping between");
  await expect(page.locator("[data-mark^=heat]")).toHaveCount(0);
});

test("a gap and a despawn show as what they are", async ({ server, editor, page }) => {
  server.cli("demo", "--flat", "--record", "flat.arbrec");
  await editor.open();
  type Moment = { moment: { start: object } };
  const lines = server.read("flat.arbrec").trimEnd().split("\n");
  const { moment } = JSON.parse(lines.find((line) => line.startsWith('{"moment"')) ?? "") as Moment;
  const again = (seconds: number, start: object) =>
    JSON.stringify({ moment: { ...moment, time: seconds * 1e9, start: { ...moment.start, ...start } } });
  const status = lines.findLast((line) => line.startsWith('{"status"')) ?? "";
  const gone = status.replace(/"time":[\d.]+/, '"time":90').replace('"despawned":false', '"despawned":true');
  lines.splice(-1, 0, again(70, {}), again(71, { unbroken: true, despawned: true }), gone);
  await drop(page, `${lines.join("\n")}\n`);

  await expect(page.getByTitle("Not watched from 10.00 s to 70.00 s")).toBeVisible();
  await expect(banners(page)).toContainText("This agent was despawned at 71.00 s.");
  await editor.node(FIGHT).click();
  await expect(causes(page)).toContainText("Fight does not run, because the agent has been despawned.");
  await expect(page.locator('[data-mark="running"]')).toHaveCount(0);
});
