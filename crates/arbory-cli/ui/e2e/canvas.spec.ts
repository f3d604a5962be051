import { answer, camera, drag, expectShape, pointIn, press, settled, shape } from "./drawing";
import { expect, test } from "./fixtures";

const ESCAPE = "Escape(ChooseRefuge, Run to destination)";
const FIGHT = "Fight(ChooseApproach, Sequence(Run to destination, Attack))";
const tree = (...branches: string[]) => `Root(PrioritySelector(${branches.join(", ")}))`;
const FLAT = tree(ESCAPE, FIGHT, "Idle");

test.beforeEach(async ({ editor, server, page }) => {
  server.addHero();
  await editor.open("flat");
  await expectShape(page, FLAT);
  await page.keyboard.press("f");
});

test("nodes read as sentences, and a guard tints what it can interrupt", async ({ editor, page }) => {
  await expect(editor.node(3)).toContainText(/when distance\(position, orc\)\s*< 5/);
  await expect(editor.node(3)).toContainText("Together, until all finish");
  await editor.node(3).click();
  await expect(editor.node(10)).toHaveAttribute("data-tinted");
  await expect(editor.node(11)).toHaveAttribute("data-tinted");
  await expect(editor.node(2)).not.toHaveAttribute("data-tinted");

  await answer(page, "w", "cooldown 2");
  const card = page.locator(".card", { has: editor.node(3) });
  await expect(card.locator("[data-kind=CooldownGate]")).toHaveText("Cool down for 2 s");
});

test("every gesture is one step to undo and redo, and the camera stays", async ({ editor, server, page }) => {
  const original = server.read("flat.bt.kdl");
  await editor.node(11).click();
  const gestures: [() => Promise<void>, string][] = [
    [() => press(page, "Alt+ArrowUp"), tree(ESCAPE, "Idle", FIGHT)],
    [() => answer(page, "F2", "Nap"), tree(ESCAPE, "Nap", FIGHT)],
    [() => press(page, "Control+d"), tree(ESCAPE, "Nap", "Nap", FIGHT)],
    [() => press(page, "Delete"), tree(ESCAPE, "Nap", FIGHT)],
    [() => answer(page, "s", "wait 2"), tree(ESCAPE, "Nap", FIGHT, "Wait 2 s")],
    [() => answer(page, "w", "invert"), tree(ESCAPE, "Nap", FIGHT, "Invert(Wait 2 s)")],
    [() => answer(page, "k", "repeat 3"), tree(ESCAPE, "Nap", FIGHT, "Repeat 3 times(Wait 2 s)")],
    [() => press(page, "u"), tree(ESCAPE, "Nap", FIGHT, "Wait 2 s")],
    [() => press(page, "Alt+ArrowRight"), tree(ESCAPE, "Nap", FIGHT.replace(/\)$/, ", Wait 2 s)"))],
    [() => press(page, "Shift+M"), `${tree(ESCAPE, "Nap", FIGHT)}, Wait 2 s`],
  ];
  for (const [make, result] of gestures) {
    await make();
    await expectShape(page, result);
  }
  await settled(page);
  const viewpoint = await camera(page);
  const shapes = [FLAT, ...gestures.map(([, result]) => result)];
  const walk = async (keys: string, through: string[]) => {
    for (const result of through.slice(1)) {
      await press(page, keys);
      await expectShape(page, result);
      expect(await camera(page)).toBe(viewpoint);
    }
  };
  await walk("Control+z", shapes.toReversed());
  await walk("Control+Shift+z", shapes);
  await walk("Control+z", shapes.toReversed());
  await press(page, "Control+s");
  await settled(page);
  expect(server.read("flat.bt.kdl")).toBe(original);
});

test("a branch is dragged to the slot shown, and a pin keeps its priority", async ({ editor, server, page }) => {
  await drag(
    page,
    await pointIn(editor.node(11)),
    await pointIn(editor.node(3), 0.5, 0.05),
    "Child 1 of PrioritySelector",
  );
  await expectShape(page, tree("Idle", ESCAPE, FIGHT));

  const below = await pointIn(editor.node(6), 0.5, 1);
  const target = { x: below.x, y: below.y + 70 };
  await drag(page, await pointIn(editor.node(11)), target, "Pin here");
  expect(Math.abs((await pointIn(editor.node(11))).y - target.y)).toBeLessThan(2);
  expect(await shape(page)).toBe(tree("Idle", ESCAPE, FIGHT));
  await editor.save();
  expect(server.read("flat.bt.kdl")).toMatch(/layout \{\s*at 11 /);

  await page.getByRole("button", { name: /^Pinned/ }).click();
  await expect.poll(async () => (await pointIn(editor.node(11))).y).toBeLessThan((await pointIn(editor.node(3))).y);
});

test("edges are dragged to disconnect and connect", async ({ editor, page }) => {
  const inlet = page.locator('[data-inlet="11"]');
  await drag(page, await pointIn(inlet), await pointIn(editor.node(1), 0.5, 4), "Disconnect");
  await expectShape(page, `${tree(ESCAPE, FIGHT)}, Idle`);
  await expect(editor.node(11)).toHaveAttribute("data-problem", "warning");
  await drag(page, await pointIn(page.locator('[data-port="3"]')), await pointIn(editor.node(11)), "Child 3 of Escape");
  await expectShape(page, tree(ESCAPE.replace(/\)$/, ", Idle)"), FIGHT));
  await drag(page, await pointIn(inlet), await pointIn(editor.node(2)), "Child 3 of PrioritySelector");
  await expectShape(page, FLAT);
});

test("several branches are cut, and pasted into another tree", async ({ editor, page }) => {
  await editor.node(3).click();
  await editor.node(11).click({ modifiers: ["Shift"] });
  await press(page, "Control+x");
  await expectShape(page, tree(FIGHT));
  await page.locator(".app-left").getByText("decision", { exact: true }).click();
  await expectShape(page, tree("Escape", "Fight", "Idle"));
  await editor.node(2).click();
  await press(page, "Control+v");
  await expectShape(page, tree("Escape", "Fight", "Idle", ESCAPE, "Idle"));
});

test("a branch is extracted, opened and left", async ({ editor, page }) => {
  await editor.node(8).click();
  await answer(page, "x", "strike");
  const caller = tree(ESCAPE, "Fight(ChooseApproach, Run the tree strike)", "Idle");
  await expectShape(page, caller);
  await settled(page);
  const viewpoint = await camera(page);
  await page.locator("[data-kind=SubTree]").dblclick();
  await expectShape(page, "Root(Sequence(Run to destination, Attack))");
  await press(page, "b");
  await expectShape(page, caller);
  expect(await camera(page)).toBe(viewpoint);
});

test("branches fold and are disabled, and the shortcuts are listed", async ({ editor, page }) => {
  await editor.node(6).click();
  const { y } = await pointIn(editor.node(6));
  await press(page, "Space");
  await expectShape(page, tree(ESCAPE, "Fight", "Idle"));
  expect((await pointIn(editor.node(6))).y).toBeCloseTo(y, 0);
  await expect(editor.button("Unfold 4 nodes")).toBeVisible();
  await press(page, "ArrowRight", "ArrowDown", "d");
  await expectShape(page, FLAT);
  await expect(editor.node(10)).toHaveAttribute("data-disabled");
  await expect(editor.node(7)).not.toHaveAttribute("data-disabled");
  await press(page, "?");
  await expect(editor.dialog).toContainText("Extract as a subtree");
});

test("a marquee selects, the picker connects, and the palette runs a command", async ({ editor, page }) => {
  const [from, to] = [await pointIn(editor.node(4), 1.2, -0.4), await pointIn(editor.node(5))];
  await page.keyboard.down("Shift");
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up("Shift");
  await expect(page.locator("[data-node][data-selected]")).toHaveCount(2);

  await answer(page, "m", "seq");
  const moved = FIGHT.replace("Attack", "Attack, ChooseRefuge, Run to destination");
  await expectShape(page, tree("Escape", moved, "Idle"));
  await answer(page, "Control+k", "undo");
  await expectShape(page, FLAT);
});

test("the minimap steers the camera", async ({ editor, page }) => {
  const minimap = page.getByRole("img", { name: "Minimap" });
  const [from, to] = [await pointIn(minimap), await pointIn(minimap, 0.8, 0.5)];
  const before = await pointIn(editor.node(9));
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => (await pointIn(editor.node(9))).x).toBeLessThan(before.x - 100);
  expect((await pointIn(page.locator(".minimap-window"), 0)).x).toBeGreaterThan((await pointIn(minimap, 0.2)).x);
});

test("the tree stays in the middle when the panel beneath it grows", async ({ editor, page }) => {
  const canvas = page.getByRole("group", { name: "Tree canvas" });
  const offCentre = async () => (await pointIn(editor.node(1))).y - (await pointIn(canvas)).y;
  const before = await offCentre();
  await editor.showTab("Try it");
  await expect.poll(async () => Math.abs((await offCentre()) - before)).toBeLessThan(2);
});

test("the camera comes back when a change leaves nothing in view", async ({ editor, server, page }) => {
  const waits = (count: number) => Array.from({ length: count }, (_, at) => `Wait id=${at + 3}`).join("\n");
  const long = (count: number) => `tree long id=9 { Root id=1 { Sequence id=2 {\n${waits(count)}\n} } }`;
  server.write("long.bt.kdl", long(60));
  await editor.openTree("long");
  await editor.node(3).click();
  for (let step = 0; step < 59; step++) await page.keyboard.press("ArrowDown");
  await expect(editor.node(62)).toBeInViewport();
  server.write("long.bt.kdl", long(1));
  await expect(editor.node(2)).toBeInViewport();
});
