import { useLayoutEffect, useRef, useState, type UIEvent } from "react";

/**
 * Picks the rows of a long list that could be in view, and scrolls to the `current` one when it changes.
 * `spare` more rows on each side give the keyboard a row to move to.
 */
export function useRowWindow(count: number, rowHeight: number, current: number, spare = 0) {
  const list = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);

  useLayoutEffect(() => {
    const element = list.current;
    if (!element || current < 0) return;
    const top = current * rowHeight;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + rowHeight - element.clientHeight));
  }, [current, rowHeight]);

  const fitting = Math.ceil(innerHeight / rowHeight) + 2 * spare;
  const first = Math.max(0, Math.min(scrolled - spare, count - fitting));
  return {
    list,
    onScroll: (event: UIEvent) => setScrolled(Math.floor(event.currentTarget.scrollTop / rowHeight)),
    first,
    end: first + fitting,
    /** For the element that holds the rows. */
    style: { minHeight: count * rowHeight, paddingTop: first * rowHeight },
  };
}
