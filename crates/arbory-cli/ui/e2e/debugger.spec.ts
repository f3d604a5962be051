import { agent, attach, ATTACK, banners, causes, drop, ESCAPE, FIGHT, IDLE } from "./debugging";
import { expect, test } from "./fixtures";

const NESTED = `
slot job
tree flat id=FLAT {
    blackboard { vec2 position; vec2 orc; vec2 goblin; bool goblin_alive }
    Root id=1 { Sequence id=20 { NoOp id=21; SubTree errand id=22 name="Second"; SubTree errand id=23 name="Third" } }
}
tree errand id=7 {
    blackboard { tree task nap scope=local }
    Root id=1 { Slot job id=2 run=task }
}
tree nap id=8 fits=job { Root id=1 { Rest id=2 name="Doze" } }
`;

test("the demo opens attached, and the hero flees an orc that is dragged to him", async ({ server, editor, page }) => {
  await page.goto(await server.startGame());
  await expect(agent(page)).toBeVisible();
  await expect(editor.node(2)).toHaveAttribute("data-mark", "running");

  await page.keyboard.press("F8");
  await expect(banners(page)).toContainText("The game is paused.");
  await page.getByRole("button", { name: "Pause when command changes" }).click();
  await page.getByLabel("Condition").fill("command == escape && distance(position, orc) < 4.9");
  await page.getByLabel("Condition").press("Enter");
  const command = page.getByRole("textbox", { name: "command" });
  // A click selects the old value.
  await command.click();
  await page.keyboard.type("idle");
  await expect(command).toHaveValue("idle");
  await command.press("Enter");

  const hero = await page.locator('.arena [data-look="friend"] circle').boundingBox();
  await page.getByRole("button", { name: "Move orc" }).hover();
  await page.mouse.down();
  await page.mouse.move((hero?.x ?? 0) + 20, hero?.y ?? 0, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("F8");

  await expect(banners(page)).toContainText("Paused, because command changes.");
  await expect(command).toHaveValue("escape");
  await expect(page.locator('[data-key="command"]')).toContainText("Escape");
  await expect(page).toHaveURL(/tree=decision/);

  await page.keyboard.press("End");
  await page.locator(".path").getByRole("button", { name: "ChooseRefuge" }).click();
  await expect(causes(page)).toContainText("escape set by Escape");
});

test("attaches, stops at a breakpoint, says why, steps and rewinds", async ({ server, editor, page }) => {
  server.addHero();
  await editor.open("flat");
  await page.keyboard.press("Alt+4");
  await expect(page.getByText("No game is running.")).toBeVisible();
  await server.startGame("--flat");
  await attach(page);

  await page.getByLabel("Search agents").fill("nobody");
  await expect(page.getByText("No agent matches.")).toBeVisible();

  // Until he has fled once, the only earlier path is the record's first moment, which holds no tick.
  await expect(editor.node(ESCAPE)).toHaveAttribute("data-mark", /running|aborted/);
  await editor.node(FIGHT).click();
  await page.keyboard.press("Control+F9");
  await expect(editor.node(FIGHT).getByTitle("Has a breakpoint")).toBeVisible();
  await expect(banners(page)).toContainText("Paused, because Fight is aborted.");
  await expect(editor.node(FIGHT)).toHaveAttribute("data-mark", "aborted");
  await expect(causes(page)).toContainText("Fight was interrupted by Escape.");

  await page.getByLabel("Condition").fill("postion.x > 1");
  await page.getByLabel("Condition").press("Enter");
  await expect(page.locator(".arming")).toContainText("there is no key postion");
  await editor.button("Remove the breakpoint").click();
  await expect(page.getByTitle("Has a breakpoint")).toHaveCount(0);

  await page.keyboard.press("F10");
  await expect(page.locator(".steps .current")).toHaveText("Escapestarts");
  await expect(editor.node(ESCAPE)).toHaveAttribute("data-selected");
  await expect(causes(page)).toContainText("when distance(position, orc) < 5 is true");

  await page.getByRole("slider", { name: "Timeline" }).press("[");
  await expect(banners(page)).toContainText("Rewound to");
  await expect(editor.node(FIGHT)).toHaveAttribute("data-mark", "running");
  await expect(causes(page)).toContainText("Escape is closed, because its condition is false.");
  await expect(causes(page).locator("dl").first()).toContainText(/position.*orc\(10\.5, 0/);

  await page.keyboard.press("F8");
  await expect(banners(page)).toBeEmpty();
});

test("names a flapping agent's branches, and a saved cure reaches the game", async ({ server, editor, page }) => {
  await page.goto(await server.startGame("--flat"));
  await expect(agent(page)).toContainText("flapping");
  await page.keyboard.press("Alt+5");
  const troubles = page.getByRole("region", { name: "Stuck and flapping" });
  await expect(troubles).toContainText("Flapping between Escape and Fight");
  await expect(troubles).toContainText("looser than distance(position, orc) < 5");
  await expect(editor.node(2)).toContainText("1 agent");

  await editor.showTab("Node");
  await editor.set(ESCAPE, "while", "distance(position, orc) < 9");
  await expect(banners(page)).toContainText("The game has another version of this tree.");
  await editor.save();
  await expect(banners(page)).toContainText("The game has reloaded flat.");
  await expect(troubles).toContainText("No agent is stuck or flapping.");
});

test("follows the running path through a subtree and a slot, one call at a time", async ({ server, editor, page }) => {
  server.addHero();
  await server.startGame("--flat");
  await editor.open("flat");
  await attach(page);
  server.write("flat.bt.kdl", NESTED.replace("FLAT", /id=(\d+)/.exec(server.read("flat.bt.kdl"))?.[1] ?? ""));

  const path = page.locator(".path").getByRole("button");
  await expect(path).toHaveText([/flat/, /Sequence/, /Second/, /errand Slot/, /nap/, /Doze/]);
  await path.last().click();
  await expect(page).toHaveURL(/tree=nap/);
  await expect(editor.node(2)).toHaveAttribute("data-mark", "running");
  await expect(causes(page)).toContainText("Doze has been running");

  await page.getByLabel("Which call of this tree").selectOption({ label: "Call 2 of 2: flat › Third" });
  await expect(causes(page)).toContainText("Doze is not reached, because Third is not running.");
  await expect(editor.node(2)).not.toHaveAttribute("data-mark");
});

test("survives a game that vanishes while paused, and follows its next run", async ({ server, editor, page }) => {
  server.addHero();
  await server.startGame("--flat");
  await editor.open("flat");
  await attach(page);
  await editor.node(ESCAPE).click();
  await page.keyboard.press("F9");
  await expect(banners(page)).toContainText("Paused, because Escape starts.");

  await server.killGame();
  await expect(banners(page)).toContainText("The game has gone.");
  await expect(editor.button("Resume")).toHaveCount(0);
  await page.keyboard.press("[");
  await expect(editor.node(FIGHT)).toHaveAttribute("data-mark", "running");

  await server.startGame("--flat");
  await expect(banners(page)).toContainText("Paused, because Escape starts.");
  await page.reload();
  await expect(banners(page)).toContainText("Paused, because Escape starts.");
});

test("opens a recording on its own trees, in a project that has none", async ({ server, editor, page }) => {
  server.cli("demo", "--flat", "--record", "flat.arbrec");
  server.arguments.push("flat.arbrec");
  await editor.open();
  await expect(banners(page)).toContainText("This is the tree as the game ran it.");
  await expect(page.locator(".why")).toContainText("Flapping between Escape and Fight");

  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await expect(banners(page)).toContainText("Rewound to 0.00 s.");
  await page.keyboard.press("ArrowRight");
  await expect(editor.node(FIGHT)).toHaveAttribute("data-mark", "running");
  await editor.node(ATTACK).click();
  await expect(causes(page)).toContainText("Attack is not reached, because Run comes first.");
  await page.keyboard.press("Delete");
  await expect(page.getByRole("alert")).toContainText("cannot be edited");
});

test("opens a dropped recording that was cut, over a tree that has changed", async ({ server, editor, page }) => {
  server.addHero();
  server.cli("demo", "--flat", "--record", "flat.arbrec");
  server.write("flat.bt.kdl", server.read("flat.bt.kdl").replace('name="Idle"', 'name="Doze"'));
  await editor.open("flat");
  await drop(page, "format 1");
  await expect(page.getByRole("alert")).toContainText("not an Arbory recording");

  const whole = server.read("flat.arbrec");
  await drop(page, whole.slice(0, whole.length / 2).replaceAll('"hero"', '"<b>{it}</b>"'));
  await expect(banners(page)).toContainText("This recording ends early");
  await expect(page.getByRole("region", { name: "Agents" })).toContainText("<b>{it}</b>");
  await expect(editor.node(IDLE)).toContainText("Idle");

  await editor.button("Close").click();
  await expect(editor.node(IDLE)).toContainText("Doze");
  await expect(page.locator("[data-mark]")).toHaveCount(0);
});
