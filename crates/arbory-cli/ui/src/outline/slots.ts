import type { NodeView } from "../protocol";
import type { Model } from "../state/model";
import { indentOf, ROW_HEIGHT } from "./rows";

/** How much of a row's height, at its top and at its bottom, means beside it and not inside. */
const EDGE = 0.28;

/** A place among a parent's children, and the number of the row above which it shows. */
export type RowSlot = { parent: NodeView; index: number; row: number };

/**
 * Where `moved` would go if dropped at a point among the `rows`. As on the canvas, a node and its
 * decorators count as one. Beneath the end of a branch, pointing further left leaves that branch.
 */
export function slotAt(model: Model, rows: NodeView[], moved: NodeView[], x: number, y: number): RowSlot | undefined {
  const place = Math.min(Math.floor(y / ROW_HEIGHT), rows.length - 1);
  const node = rows[place];
  if (!node) return undefined;
  const [top, base] = [model.stackTop(node), model.stackBase(node)];
  const [first, last] = [rows.indexOf(top), rows.indexOf(base)];
  const down = (y / ROW_HEIGHT - first) / (last - first + 1);

  const rowAfter = (branch: NodeView) => {
    const inside = new Set(model.branches([branch]));
    return rows.findLastIndex((row) => inside.has(row)) + 1;
  };
  const takes = (parent: NodeView) => {
    const arriving = moved.filter((it) => it.parent !== parent.key).length;
    const isMoving = [parent, ...model.ancestors(parent)].some((it) => moved.includes(it));
    return !isMoving && (arriving === 0 || arriving <= model.room(parent));
  };
  const beside = (sibling: NodeView, after: boolean): RowSlot | undefined => {
    const parent = model.parent(sibling);
    if (!parent || !takes(parent)) return undefined;
    const index = parent.children.indexOf(sibling.key) + Number(after);
    return { parent, index, row: after ? rowAfter(sibling) : rows.indexOf(sibling) };
  };
  const after = (sibling: NodeView): RowSlot | undefined => {
    const parent = model.parent(sibling);
    const here = beside(sibling, true);
    if (parent?.children.at(-1) !== sibling.key) return here;
    return here && x >= indentOf(model.ancestors(sibling).length) ? here : (after(model.stackTop(parent)) ?? here);
  };

  const inside = takes(base) ? { parent: base, index: base.children.length, row: rowAfter(base) } : undefined;
  if (inside && Math.abs(down - 0.5) < 0.5 - EDGE) return inside;
  if (down < 0.5) return beside(top, false) ?? inside;
  // The line beneath an open parent lies above its first child.
  const isOpen = rows[last + 1]?.parent === base.key;
  return isOpen && inside ? { parent: base, index: 0, row: last + 1 } : (after(top) ?? inside);
}
