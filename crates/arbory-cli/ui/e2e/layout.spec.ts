import type { Page } from "@playwright/test";
import { between, inlet, outlet, overlaps, TRUNK, type Box } from "../src/canvas/geometry";
import { expect, test } from "./fixtures";

const NODES = 90;

/** Each card's id, and its box in the scene. */
function cardsOn(page: Page) {
  return page.locator(".react-flow__node").evaluateAll((cards: HTMLElement[]) =>
    cards.map((card): [number, Box] => {
      const { e: x, f: y } = new DOMMatrix(card.style.transform);
      return [Number(card.dataset.id), { x, y, width: card.offsetWidth, height: card.offsetHeight }];
    }),
  );
}

test("in a ragged tree no cards or edges cross, and siblings run downwards", async ({ editor, server, page }) => {
  let seed = 7;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  // Node 1 is the root and node 2 its child. Each later node goes under a random earlier one.
  const children = new Map<number, number[]>();
  for (let id = 3; id <= NODES; id++) {
    const parent = 2 + below(id - 2);
    children.set(parent, [...(children.get(parent) ?? []), id]);
  }
  const spell = (id: number): string => {
    const labels = `id=${id} name="${"n".repeat(1 + below(20))}" note="${"word ".repeat(below(3) * below(9))}"`;
    const inside = children.get(id)?.map(spell).join("\n");
    return inside ? `Sequence ${labels} {\n${inside}\n}` : `NoOp ${labels}`;
  };
  server.write("ragged.bt.kdl", `tree ragged {\nRoot id=1 {\n${spell(2)}\n}\n}\n`);
  await editor.open();
  await editor.button("Fit the tree").click();
  await expect(page.locator("[data-node]")).toHaveCount(NODES);

  const placed = await cardsOn(page);
  const boxes = new Map(placed);
  const boxesOf = (ids: number[]) => ids.flatMap((id) => boxes.get(id) ?? []);
  // A piece is a card, or a stretch of one parent's edges that stops just short of the cards it joins.
  const pieces = placed.map(([id, box]) => ({ owner: `card ${id}`, box }));
  for (const [id, parent] of placed) {
    const cards = boxesOf(children.get(id) ?? []);
    expect(cards).toEqual(cards.toSorted((a, b) => a.y - b.y));
    for (const card of cards) {
      const [from, to] = [outlet(parent), inlet(card)];
      const [start, end] = [
        { ...from, x: from.x + 1 },
        { ...to, x: to.x - 1 },
      ];
      const [bend, turn] = [
        { x: to.x - TRUNK, y: from.y },
        { x: to.x - TRUNK, y: to.y },
      ];
      for (const box of [between(start, bend), between(bend, turn), between(turn, end)]) {
        pieces.push({ owner: `edges of ${id}`, box });
      }
    }
  }
  const crossings = pieces.flatMap((a) =>
    pieces.filter((b) => a.owner < b.owner && overlaps(a.box, b.box)).map((b) => `${a.owner} and ${b.owner}`),
  );
  expect(crossings).toEqual([]);
});

test("pinned branches slide off the cards that they would cover", async ({ editor, server, page }) => {
  const branches = "NoOp id=3; Sequence id=4 { NoOp id=5; NoOp id=6 }; NoOp id=7; NoOp id=8";
  const layout = "layout { at 4 120 -10; at 7 120 -10; at 8 900 300 }";
  server.write("pins.bt.kdl", `tree pins { Root id=1 { Selector id=2 { ${branches} } }; NoOp id=9; ${layout} }`);
  await editor.open();
  await editor.button("Fit the tree").click();
  await expect(page.locator("[data-node]")).toHaveCount(9);
  const cards = await cardsOn(page);
  const covering = cards.filter(([id, box]) => cards.some((other) => other[0] !== id && overlaps(box, other[1])));
  expect(covering).toEqual([]);
  expect(new Map(cards).get(8)).toMatchObject({ x: 900, y: 300 });
});

// The importer pins each node at its position in Behavior3's editor, whose blocks are much smaller than cards.
test("an imported Behavior3 tree opens untangled", async ({ editor, page }) => {
  const at = (x: number, y: number) => ({ display: { x, y } });
  const nodes = {
    a: { name: "MemSequence", children: ["b", "c"], ...at(128, 0) },
    b: { name: "MemPriority", title: "Find something to eat", children: ["d", "e"], ...at(240, -48) },
    c: { name: "Sleep", ...at(240, 48) },
    d: { name: "Forage", ...at(400, -72) },
    e: { name: "Hunt", ...at(400, -24) },
  };
  const buffer = Buffer.from(JSON.stringify({ title: "day", root: "a", nodes, ...at(0, 0) }));
  const choosing = page.waitForEvent("filechooser");
  await editor.open();
  await editor.button("Import…").click();
  await (await choosing).setFiles({ name: "day.json", mimeType: "", buffer });
  await editor.button("Close").click();
  await expect(page.locator("[data-node]")).toHaveCount(6);

  // Each node must lie clear to the right of its parent. The pairs are places in the outline.
  const boxes = new Map(await cardsOn(page));
  const ids = await page.getByRole("treeitem").evaluateAll((rows) => rows.map(({ id }) => id.replace(/\D/g, "")));
  const backwards = Object.entries({ 1: 0, 2: 1, 3: 2, 4: 2, 5: 1 }).filter(([child, parent]) => {
    const [from, to] = [parent, Number(child)].map((place) => boxes.get(Number(ids[place])));
    return !from || !to || outlet(from).x + TRUNK > inlet(to).x;
  });
  expect(backwards).toEqual([]);
});
