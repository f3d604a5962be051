import type { PointerEvent as ReactPointerEvent } from "react";
import { create } from "zustand";
import { contains, grown, type Box, type Point } from "../canvas/geometry";
import { select } from "../state/selection";
import { useEditor } from "../state/store";
import { edgePush, followDrag } from "../widgets";
import { addTransition, redirect } from "./actions";
import type { Graph, Place, Transition } from "./graph";

const SCROLL_MARGIN = 24;
const SCROLL_STEP = 12;

/** An arrow that is being drawn, and the state that it would end at. */
type Wire = { from: Point; to: Point; target: Place | undefined };

export const useWire = create<{ wire: Wire | null }>(() => ({ wire: null }));

function middle({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Takes a press on a state or a transition. A drag from a state makes a transition, and one from a transition leads it elsewhere. */
export function press(event: ReactPointerEvent<Element>, graph: Graph, pressed: Place | Transition) {
  const [sheet, surface] = [".graph-sheet", ".graph-surface"].map((it) => event.currentTarget.closest<HTMLElement>(it));
  if (event.button !== 0 || !sheet || !surface || (event.target as Element).closest("button")) return;
  event.preventDefault();
  // First, so that a field which loses the focus saves to the node that was selected.
  surface.focus({ preventScroll: true });
  const [{ node }, { selection }] = [pressed.row, useEditor.getState()];
  const others = event.shiftKey || event.ctrlKey || event.metaKey ? selection : [];
  select(others.includes(node.key) ? others.filter((key) => key !== node.key) : [...others, node.key]);

  const { bounds, machine, places } = graph;
  let hasLeft = false;
  followDrag(event.nativeEvent, {
    update({ clientX, clientY }) {
      const { left, top, width } = sheet.getBoundingClientRect();
      const scale = bounds.width / width;
      const to = { x: bounds.x + (clientX - left) * scale, y: bounds.y + (clientY - top) * scale };
      // A slip of the hand while clicking should not lead a state back to itself.
      hasLeft ||= !contains(grown(pressed, 12), to);
      const target = places.find((place) => hasLeft && place.row.node !== machine && contains(place, to));
      useWire.setState({ wire: hasLeft ? { from: middle(pressed), to, target } : null });
    },
    scroll({ clientX, clientY }) {
      const { left, right, top, bottom } = surface.getBoundingClientRect();
      const [x, y] = [edgePush(clientX, left, right, SCROLL_MARGIN), edgePush(clientY, top, bottom, SCROLL_MARGIN)];
      surface.scrollBy(x * SCROLL_STEP, y * SCROLL_STEP);
      return x !== 0 || y !== 0;
    },
    drop() {
      const target = useWire.getState().wire?.target?.row.node;
      if (target && "path" in pressed) void redirect(node, target);
      else if (target) addTransition(node, target);
    },
    clear: () => useWire.setState({ wire: null }),
  });
}
