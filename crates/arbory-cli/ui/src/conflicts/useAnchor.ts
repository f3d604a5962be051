import { useLayoutEffect, useRef } from "react";
import { useCamera } from "../canvas/camera";
import type { Box, Point, Size } from "../canvas/geometry";
import { useScene } from "../canvas/scene";
import type { ConflictView } from "../protocol";

const GAP = 12;
/** Clear of the canvas's tools. */
const TOP = 52;

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** A place for the panel that stays in the `room`: under the card, over it, or else to its side. */
function beside(card: Box, panel: Size, room: Size): Point {
  const [mostX, mostY] = [room.width - panel.width - GAP, room.height - panel.height - GAP];
  const [under, over] = [card.y + card.height + GAP, card.y - panel.height - GAP];
  const [right, left] = [card.x + card.width + 2 * GAP, card.x - panel.width - 2 * GAP];
  const y = under <= mostY ? under : over >= TOP ? over : null;
  const x = y !== null ? card.x : right <= mostX ? right : left;
  return { x: clamp(x, GAP, mostX), y: clamp(y ?? card.y, Math.min(TOP, Math.max(0, mostY)), mostY) };
}

/** Keeps an element by a conflict's card, or in the stage's corner if the conflict has none there. */
export function useAnchor({ tree, node }: ConflictView) {
  const element = useRef<HTMLElement>(null);
  const scene = useScene();
  const { x, y, zoom } = useCamera().viewport;
  // A node that is folded away counts as the card that it is folded into.
  const own = scene?.model.tree.name === tree ? scene.model.node(node) : undefined;
  const card =
    own && [own, ...(scene?.model.ancestors(own) ?? [])].map(({ key }) => scene?.cardOf.get(key)).find(Boolean);

  useLayoutEffect(() => {
    const [panel, stage] = [element.current, element.current?.parentElement];
    if (!panel || !stage) return;
    const size = { width: panel.offsetWidth, height: panel.offsetHeight };
    const room = { width: stage.clientWidth, height: stage.clientHeight };
    const box = card && {
      x: card.x * zoom + x,
      y: card.y * zoom + y,
      width: card.width * zoom,
      height: card.height * zoom,
    };
    const place = box
      ? beside(box, size, room)
      : { x: room.width - size.width - GAP, y: clamp(room.height - size.height, 0, TOP) };
    Object.assign(panel.style, { left: `${place.x}px`, top: `${place.y}px` });
  });
  return element;
}
