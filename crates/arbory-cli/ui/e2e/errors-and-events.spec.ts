import { expect, test } from "./fixtures";
import type { Server } from "./server";

const [WAIT_UNTIL, CHECK] = [25, 26];

/** It overfills the queue of `hit`, and then waits for `ring` when that is too old. */
const faulty = (id: string) => `
event hit int
tree flat id=${id} {
    blackboard { vec2 position; vec2 orc; vec2 goblin; bool goblin_alive }
    Root id=1 {
        Sequence id=20 {
            Repeat id=21 times=65 pace=at_once { SendEvent hit id=28 value=1 }
            SendEvent ring id=22
            Wait id=23 seconds=1.5
            WaitUntil id=${String(WAIT_UNTIL)} { CheckEvent ring id=${String(CHECK)} }
            CheckEvent hit id=27
        }
    }
}
`;

function spoilHero(server: Server) {
  server.write("flat.bt.kdl", faulty(/id=(\d+)/.exec(server.read("flat.bt.kdl"))?.[1] ?? ""));
}

const LANGUAGES = [
  {
    locale: "en-GB",
    attach: /^Attach to/,
    detach: "Detach",
    errors: "Errors",
    count: /\d errors?/,
    overflow: "more than 64 events hit waited on one agent",
    why: "CheckEvent failed, because the event ring expired before any check consumed it.",
    limit: "the limit here is 1.00 s",
    tryIt: "Try it",
    step: "Step",
    dt: "Seconds a tick",
    send: "Send ring",
    troubles: "What went wrong",
    expired: "The event ring expired unheard, and is 1.50 s old.",
  },
  {
    locale: "zh-CN",
    attach: /^连接/,
    detach: "断开",
    errors: "错误",
    count: /\d 个错误/,
    overflow: "积压了超过 64 个 hit 事件",
    why: "CheckEvent 失败，因为事件 ring 在被任何检查消耗之前就已过期。",
    limit: "时限是 1.00 秒",
    tryIt: "试运行",
    step: "单步",
    dt: "每帧秒数",
    send: "发送 ring",
    troubles: "出现的问题",
    expired: "事件 ring 未被接收就已过期，距发出已有 1.50 秒。",
  },
];

for (const t of LANGUAGES) {
  test.describe(t.locale, () => {
    test.use({ locale: t.locale });

    test("the debugger shows errors, also to a later page, and expired events", async ({ server, editor, page }) => {
      server.addHero();
      await server.startGame("--flat");
      await editor.open("flat");
      await page.keyboard.press("Alt+4");
      await page.getByRole("button", { name: t.attach }).click();
      await expect(editor.node(2)).toHaveAttribute("data-mark", "running");
      const errors = page.getByRole("region", { name: t.errors, exact: true });
      await expect(errors).toHaveCount(0);

      spoilHero(server);
      await expect(errors).toContainText(t.overflow);
      await expect(page.locator(".top-bar")).toContainText(t.count);
      await editor.button(t.detach).click();
      await expect(errors).toHaveCount(0);
      await page.getByRole("button", { name: t.attach }).click();
      await expect(errors).toContainText(t.overflow);

      await page
        .locator(".path")
        .getByRole("button", { name: /WaitUntil/ })
        .click();
      await expect(editor.node(CHECK)).toHaveAttribute("data-mark", "failure");
      await expect(page.locator(".causes")).toContainText(t.why);
      await expect(page.locator(".causes")).toContainText(t.limit);
    });

    test("Try it shows errors and expired events", async ({ server, editor, page }) => {
      server.write("flat.bt.kdl", faulty("1"));
      await editor.open("flat");
      await editor.showTab(t.tryIt);
      const troubles = page.getByRole("region", { name: t.troubles });
      await page.getByLabel(t.dt).fill("0.5");
      await page.getByLabel(t.dt).press("Enter");
      await expect(editor.button(t.step)).toBeEnabled();
      await expect(troubles).toHaveCount(0);
      for (let tick = 0; tick < 4; tick++) await editor.button(t.step).click();
      await expect(troubles).toContainText(t.overflow);
      await expect(troubles).toContainText(t.expired);

      await editor.button(t.send).click();
      await expect(troubles).not.toContainText("ring");
    });
  });
}

test("a recording's errors are shown as text", async ({ server, editor, page }) => {
  server.cli("demo", "--flat", "--record", "flat.arbrec");
  const words = "<b>{it}</b> & `<i>`";
  const error = JSON.stringify({ error: { number: 3, time: 2, message: { en: words, zh: words } } });
  server.write("flat.arbrec", server.read("flat.arbrec").replace("\n", `\n${error}\n`));
  server.arguments.push("flat.arbrec");
  await editor.open();
  const errors = page.getByRole("region", { name: "Errors", exact: true });
  await expect(errors.getByRole("listitem")).toHaveText(["2.00 s <b>{it}</b> & <i>"]);
  await expect(errors).toContainText("The game's log has 3 more");
});
