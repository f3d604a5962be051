import type { PointerEvent as ReactPointerEvent } from "react";
import { create } from "zustand";
import { moveBranches } from "../commands/arranging";
import { keysOf } from "../commands/context";
import type { NodeView } from "../protocol";
import type { Model } from "../state/model";
import { useEditor } from "../state/store";
import { edgePush, followDrag } from "../widgets";
import { slotAt, type RowSlot } from "./slots";

/** A drag this close to the list's top or bottom scrolls it. */
const SCROLL_MARGIN = 12;
const SCROLL_STEP = 6;

type RowDrag = { moved: NodeView[]; slot: RowSlot | undefined; pointer: { x: number; y: number } };

export const useRowDrag = create<{ drag: RowDrag | null }>(() => ({ drag: null }));

/** Lets a pressed row be dragged, with the rest of the selection if it is selected. */
export function pressRow(event: ReactPointerEvent<HTMLElement>, model: Model, rows: NodeView[], node: NodeView) {
  const sheet = event.currentTarget.parentElement;
  const list = sheet?.parentElement;
  const { selection } = useEditor.getState();
  const taken = selection.includes(node.key) ? model.all(selection) : [node];
  const moved = model.outermost(taken.map((it) => model.stackTop(it)));
  if (event.button !== 0 || !sheet || !list || moved.length === 0) return;

  followDrag(event.nativeEvent, {
    update: ({ clientX: x, clientY: y }) => {
      const [view, origin] = [list.getBoundingClientRect(), sheet.getBoundingClientRect()];
      const isOver = x >= view.left && x <= view.right && y >= view.top && y <= view.bottom;
      const slot = isOver ? slotAt(model, rows, moved, x - origin.left, y - origin.top) : undefined;
      useRowDrag.setState({ drag: { moved, slot, pointer: { x, y } } });
    },
    scroll: ({ clientY }) => {
      const { top, bottom } = list.getBoundingClientRect();
      const before = list.scrollTop;
      list.scrollTop += edgePush(clientY, top, bottom, SCROLL_MARGIN) * SCROLL_STEP;
      return list.scrollTop !== before;
    },
    drop: () => {
      const slot = useRowDrag.getState().drag?.slot;
      if (slot) void moveBranches(keysOf(moved), { parent: slot.parent.key, index: slot.index });
    },
    clear: () => useRowDrag.setState({ drag: null }),
  });
}
