import { useEditor } from "../state/store";

const THRESHOLD = 5;
const SCROLL_MS = 16;

type Drag = {
  /** Shows what letting go here would do. */
  update(event: PointerEvent): void;
  /** Called often while the drag lasts. Scrolls if the pointer is near an edge, and says whether it did. */
  scroll(event: PointerEvent): boolean;
  drop(): void;
  /** The pointer was let go without having moved. */
  click?(): void;
  /** Takes away what `update` showed. */
  clear(): void;
};

/** Follows the pointer until it is let go, or until Escape or a change to the tree calls the drag off. */
export function followDrag(down: PointerEvent, drag: Drag) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const { tree } = useEditor.getState();
  let last: PointerEvent | null = null;
  const scrolling = setInterval(() => last && drag.scroll(last) && drag.update(last), SCROLL_MS);
  const stop = () => {
    listening.abort();
    clearInterval(scrolling);
    drag.clear();
  };
  const move = (event: PointerEvent) => {
    if (last || Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > THRESHOLD)
      drag.update((last = event));
  };
  const release = () => {
    if (!last) drag.click?.();
    else if (useEditor.getState().tree === tree) drag.drop();
    stop();
  };
  const escape = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    stop();
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", stop, options);
  addEventListener("keydown", escape, options);
}

/** Which way to scroll for a pointer `at` a place between two edges: -1, 0 or 1. */
export function edgePush(at: number, low: number, high: number, margin: number): number {
  return Number(at > high - margin) - Number(at < low + margin);
}
