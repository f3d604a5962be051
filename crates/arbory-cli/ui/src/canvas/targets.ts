import type { NodeView, Slot } from "../protocol";
import { contains, grown, inlet, outlet, TRUNK, type Box, type Point } from "./geometry";
import { GAP, type Card, type Scene } from "./scene";

const PORT_RADIUS = 10;

/** What the pointer is on. Found from the layout, so that it also works where cards are only painted. */
export type Hit = { part: "node" | "inlet" | "port"; card: Card; node: NodeView };

export function hitAt({ cards }: Scene, point: Point): Hit | undefined {
  const near = (centre: Point, radius: number) => contains(grown({ ...centre, width: 0, height: 0 }, radius), point);
  for (const card of cards.toReversed()) {
    if (card.room > 0 && !card.hidden && near(outlet(card), PORT_RADIUS))
      return { part: "port", card, node: card.base };
    const { x, y } = inlet(card);
    const edge = { x: x - TRUNK, y: y - PORT_RADIUS, width: TRUNK + 4, height: 2 * PORT_RADIUS };
    if ((card.parent || card.draft) && contains(edge, point)) return { part: "inlet", card, node: card.top };
    if (!contains(card, point)) continue;
    const row = card.rows.findLast(({ offset }) => card.y + offset <= point.y);
    return { part: "node", card, node: row?.node ?? card.top };
  }
  return undefined;
}

/** A slot, with the bar that shows it. */
export type Drop = { slot: Slot; parent: Card; bar: Box };

function beside(card: Card, parent: Card, after: boolean): Drop {
  const y = after ? card.y + card.height + GAP.y / 2 : card.y - GAP.y / 2;
  return {
    slot: { parent: parent.base.key, index: parent.children.indexOf(card) + Number(after) },
    parent,
    bar: { x: card.x, y: y - 2, width: card.width, height: 4 },
  };
}

/** The slot after a card's last child. */
export function lastSlot(parent: Card): Drop {
  const last = parent.children.at(-1);
  if (last) return beside(last, parent, true);
  const { x, y } = outlet(parent);
  return {
    slot: { parent: parent.base.key, index: parent.base.children.length },
    parent,
    bar: { x: x + GAP.x, y: y - 2, width: 110, height: 4 },
  };
}

export function isWithin(card: Card | null, branches: Card[]): boolean {
  return card !== null && (branches.includes(card) || isWithin(card.parent, branches));
}

export function canTake(parent: Card, moved: Card[]): boolean {
  const arriving = moved.filter((card) => card.parent !== parent).length;
  return !isWithin(parent, moved) && (arriving === 0 || arriving <= parent.room);
}

/**
 * Where `moved` would go if dropped at `point`: before or after a card near its top or bottom, and
 * otherwise inside it. With `exact`, the pointer must be on the card and not merely close.
 */
export function dropAt({ cards }: Scene, point: Point, moved: Card[], exact: boolean): Drop | undefined {
  const others = cards.filter((card) => contains(grown(card, 160, GAP.y * 2), point) && !isWithin(card, moved));
  const reach = (margin: number) => others.findLast((card) => contains(grown(card, margin), point));
  const card = reach(0) ?? (exact ? undefined : (reach(GAP.y / 2) ?? reach(GAP.y * 1.5)));
  if (!card) {
    const vacancy = (empty: Card) => ({ ...empty, x: empty.x + empty.width, width: 160 });
    const empty = others.find(
      (other) => !other.children.length && canTake(other, moved) && contains(vacancy(other), point),
    );
    return empty && !exact ? lastSlot(empty) : undefined;
  }
  const depth = (point.y - card.y) / card.height;
  const parent = card.parent && canTake(card.parent, moved) ? card.parent : null;
  if (canTake(card, moved) && (!parent || Math.abs(depth - 0.5) < 0.28)) return lastSlot(card);
  return parent ? beside(card, parent, depth > 0.5) : undefined;
}
