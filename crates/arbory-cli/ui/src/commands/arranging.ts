import type { Point } from "../canvas/geometry";
import { currentScene } from "../canvas/scene";
import type { Edit, NodeView, Slot } from "../protocol";
import { change, keysOf, selectedCards, type Context } from "./context";
import { draftPlace } from "./placing";

/** A card has one pin, which is kept on its top node. */
function pinning({ model, tree }: Context, top: NodeView, at: Point | null): Edit[] {
  const edits: Edit[] = [];
  for (let node: NodeView | undefined = top; node; node = model.decorated(node)) {
    if (node === top && at) edits.push({ op: "pin", tree, node: node.key, at: [Math.round(at.x), Math.round(at.y)] });
    else if (node.pin) edits.push({ op: "pin", tree, node: node.key, at: null });
  }
  return edits;
}

/** A moved branch loses its pin, so that it shows up in its new place. */
function moving(now: Context, nodes: NodeView[], to: Slot): Edit[] {
  if (nodes.length === 0) return [];
  const unpinning = nodes.flatMap((node) => pinning(now, node, null));
  const siblings = now.model.node(to.parent)?.children ?? [];
  const start = siblings.indexOf(nodes[0]?.key ?? -1);
  const together = start >= 0 && nodes.every(({ key }, offset) => siblings[start + offset] === key);
  if (together && to.index >= start && to.index <= start + nodes.length) return unpinning;
  return [...unpinning, { op: "move", tree: now.tree, nodes: keysOf(nodes), to }];
}

/** Moves branches to a slot, or with none makes drafts of them. */
export function moveBranches(keys: number[], to: Slot | null) {
  return change((now) => moving(now, now.model.all(keys), to ?? draftPlace(now.model).slot), { reveal: to === null });
}

export function disconnect() {
  const attached = (now: Context) => selectedCards(now).filter((node) => node.parent !== null);
  return change((now) => moving(now, attached(now), draftPlace(now.model).slot), { reveal: true });
}

export function moveInto(parent: number) {
  const last = ({ model }: Context) => ({ parent, index: model.node(parent)?.children.length ?? 0 });
  return change((now) => moving(now, selectedCards(now), last(now)), { reveal: true });
}

/** Moves the selected siblings by one place: earlier, later, out of their parent or into a neighbour. */
export function shift(way: "earlier" | "later" | "out" | "in") {
  const plan = (now: Context): Edit[] | undefined => {
    const { model } = now;
    const cards = selectedCards(now);
    const parent = cards[0] && model.parent(cards[0]);
    if (!parent) return undefined;
    const nodes = cards.filter((node) => node.parent === parent.key);
    const places = nodes.map(({ key }) => parent.children.indexOf(key));
    const [before, after] = [Math.min(...places) - 1, Math.max(...places) + 1];
    if (way === "earlier") return moving(now, nodes, { parent: parent.key, index: Math.max(0, before) });
    if (way === "later")
      return moving(now, nodes, { parent: parent.key, index: Math.min(parent.children.length, after + 1) });
    const fits = (node: NodeView) => model.room(node) >= nodes.length;
    if (way === "in") {
      const neighbours = model.all([before, after].flatMap((place) => parent.children[place] ?? []));
      const host = neighbours.map((node) => model.stackBase(node)).find(fits);
      return host && moving(now, nodes, { parent: host.key, index: host.children.length });
    }
    const top = model.stackTop(parent);
    const host = model.parent(top);
    return host && fits(host)
      ? moving(now, nodes, { parent: host.key, index: host.children.indexOf(top.key) + 1 })
      : undefined;
  };
  return change(plan, { reveal: true });
}

function cardsOf(keys: number[]) {
  const scene = currentScene();
  return [...new Set(keys.flatMap((key) => scene?.cardOf.get(key) ?? []))];
}

/** Pins the given nodes, or else the selected ones, at a distance from where they are. */
export function pinBranches(keys: number[] | null, by: Point) {
  return change((now) =>
    cardsOf(keys ?? keysOf(now.selected)).flatMap((card) =>
      pinning(now, card.top, { x: card.x + by.x, y: card.y + by.y }),
    ),
  );
}

export function togglePins(keys?: number[]) {
  return change((now) => {
    const cards = cardsOf(keys ?? keysOf(now.selected));
    const pinned = cards.some((card) => card.pin);
    return cards.flatMap((card) => pinning(now, card.top, pinned ? null : card));
  });
}

export function unpinAll() {
  return change(({ tree, model }) =>
    model.tree.nodes.filter((node) => node.pin).map(({ key }) => ({ op: "pin", tree, node: key, at: null })),
  );
}
