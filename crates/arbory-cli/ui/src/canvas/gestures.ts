import type { PointerEvent as ReactPointerEvent } from "react";
import { create } from "zustand";
import { moveBranches, pinBranches } from "../commands/arranging";
import { ask } from "../commands/questions";
import { select } from "../state/selection";
import { useEditor } from "../state/store";
import { edgePush, followDrag } from "../widgets";
import { panBy, toScene } from "./camera";
import { between, contains, inlet, outlet, overlaps, type Box, type Point } from "./geometry";
import { currentScene, type Card, type Scene } from "./scene";
import { canTake, dropAt, hitAt, lastSlot, type Drop, type Hit } from "./targets";

/** A drag this close to the canvas's side pans it. */
const PAN_MARGIN = 20;
const PAN_STEP = 12;

/** What a drag shows, and what letting go now would do. */
export type Preview = {
  pointer: Point;
  ghosts?: Box[];
  wire?: [from: Point, to: Point];
  marquee?: Box;
  drop?: Drop;
  /** How many of the slot's earlier siblings are themselves being moved. */
  leaving?: number;
  hint?: "dropPin" | "dropDraft" | "dropAdd";
  finish?(): unknown;
};

export const useDrag = create<{ preview: Preview | null }>(() => ({ preview: null }));

type Gesture = (pointer: Point, pinning: boolean) => Omit<Preview, "pointer">;

function into(drop: Drop, moved: Card[]) {
  const leaving = drop.parent.children.slice(0, drop.slot.index).filter((card) => moved.includes(card)).length;
  return {
    drop,
    leaving,
    finish: () =>
      moveBranches(
        moved.map(({ top }) => top.key),
        drop.slot,
      ),
  };
}

function dragBranches(scene: Scene, grabbed: Card, start: Point): Gesture {
  const { model, cardOf } = scene;
  const tops = model.all(useEditor.getState().selection).map((node) => model.stackTop(node));
  const isRoot = grabbed.top.key === model.tree.root;
  const moved = isRoot ? [grabbed] : model.outermost(tops).flatMap(({ key }) => cardOf.get(key) ?? []);
  return (pointer, pinning) => {
    const shift = { x: pointer.x - start.x, y: pointer.y - start.y };
    const ghosts = moved.map(({ x, y, width, height }) => ({ x: x + shift.x, y: y + shift.y, width, height }));
    // A pin that only passes near a slot must not change priority.
    const drop = pinning || isRoot ? undefined : dropAt(scene, pointer, moved, grabbed.pin !== null && !grabbed.draft);
    if (drop) return { ghosts, ...into(drop, moved) };
    // A slip of the hand while clicking should not leave a pin behind.
    if (!pinning && !grabbed.pin && contains(grabbed, pointer)) return { ghosts };
    return {
      ghosts,
      hint: "dropPin",
      finish: () =>
        pinBranches(
          moved.map(({ top }) => top.key),
          shift,
        ),
    };
  };
}

function dragEdge(scene: Scene, child: Card): Gesture {
  return (pointer) => {
    const wire: Preview["wire"] = [pointer, inlet(child)];
    const target = hitAt(scene, pointer)?.card;
    if (target)
      return target !== child.parent && canTake(target, [child])
        ? { wire, ...into(lastSlot(target), [child]) }
        : { wire };
    if (!child.parent) return { wire };
    return { wire, hint: "dropDraft", finish: () => moveBranches([child.top.key], null) };
  };
}

function dragPort(scene: Scene, parent: Card): Gesture {
  return (pointer) => {
    const wire: Preview["wire"] = [outlet(parent), pointer];
    const target = hitAt(scene, pointer)?.card;
    if (!target) return { wire, hint: "dropAdd", finish: () => ask("child") };
    const fits = target.top.key !== scene.model.tree.root && target.parent !== parent && canTake(parent, [target]);
    return fits ? { wire, ...into(lastSlot(parent), [target]) } : { wire };
  };
}

function dragMarquee(scene: Scene, start: Point): Gesture {
  const { selection } = useEditor.getState();
  return (pointer) => {
    const marquee = between(start, pointer);
    const caught = scene.cards
      .filter((card) => overlaps(card, marquee))
      .flatMap(({ rows }) => rows.map(({ node }) => node.key));
    return { marquee, finish: () => select([...new Set([...selection, ...caught])]) };
  };
}

/** Where in the scene a mouse event on the canvas happened. */
export function scenePoint(event: { clientX: number; clientY: number }, surface: Element): Point {
  const { left, top } = surface.getBoundingClientRect();
  return toScene({ x: event.clientX - left, y: event.clientY - top });
}

function follow(down: PointerEvent, surface: Element, gesture: Gesture, click: () => void) {
  followDrag(down, {
    update: (event) => {
      const pointer = scenePoint(event, surface);
      useDrag.setState({ preview: { pointer, ...gesture(pointer, event.altKey) } });
    },
    scroll: ({ clientX, clientY }) => {
      const { left, right, top, bottom } = surface.getBoundingClientRect();
      const [x, y] = [edgePush(clientX, left, right, PAN_MARGIN), edgePush(clientY, top, bottom, PAN_MARGIN)];
      if (x === 0 && y === 0) return false;
      panBy(x * PAN_STEP, y * PAN_STEP);
      return true;
    },
    drop: () => useDrag.getState().preview?.finish?.(),
    click,
    clear: () => useDrag.setState({ preview: null }),
  });
}

function gestureFor(scene: Scene, { part, card }: Hit, start: Point): Gesture {
  if (part === "node") return dragBranches(scene, card, start);
  return part === "inlet" ? dragEdge(scene, card) : dragPort(scene, card);
}

/** Takes presses on nodes and edges, and leaves those on the background to pan. */
export function press(event: ReactPointerEvent<HTMLElement>) {
  const scene = currentScene();
  if (!scene || event.button !== 0 || (event.target as Element).closest("button, a")) return;
  const surface = event.currentTarget;
  const start = scenePoint(event, surface);
  const hit = hitAt(scene, start);
  const adding = event.shiftKey || event.ctrlKey || event.metaKey;
  // First, so that a field which loses the focus saves to the node that was selected.
  surface.focus({ preventScroll: true });
  const { selection } = useEditor.getState();
  if (!hit && !adding) return;
  event.preventDefault();
  event.stopPropagation();
  if (!hit) return follow(event.nativeEvent, surface, dragMarquee(scene, start), () => undefined);

  const { key } = hit.node;
  const selected = selection.includes(key);
  if (hit.part !== "node" || !selected) select(adding && hit.part === "node" ? [...selection, key] : [key]);
  follow(event.nativeEvent, surface, gestureFor(scene, hit, start), () => {
    if (hit.part === "port") ask("child");
    else if (selected) select(adding ? selection.filter((other) => other !== key) : [key]);
  });
}
