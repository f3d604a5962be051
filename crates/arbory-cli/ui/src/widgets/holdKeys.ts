const TABBABLE = "button, input, select, textarea, summary, a[href], [tabindex]";

/** With Ctrl or ⌘, these save, export, undo and redo. */
export function isProjectChord({ ctrlKey, metaKey, key }: KeyboardEvent): boolean {
  return (ctrlKey || metaKey) && /^[sezy]$/i.test(key);
}

/**
 * Keeps key presses back until something that they depend on is ready, and then plays them in order.
 * `first` is a press that has already arrived.
 */
export function holdKeys(until: Promise<unknown>, first?: KeyboardEvent) {
  const held = first ? [first] : [];
  const keep = (event: KeyboardEvent) => {
    // The browser's own shortcuts cannot be played later.
    if ((event.ctrlKey || event.metaKey) && !isProjectChord(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(event);
  };
  addEventListener("keydown", keep, true);
  void until.finally(async () => {
    removeEventListener("keydown", keep, true);
    for (const event of held) {
      play(event);
      // React draws what a key has changed in a microtask.
      await Promise.resolve();
    }
  });
}

/** The browser does nothing by itself for a key that a script sends, so this does what it would have. */
function play(event: KeyboardEvent) {
  const { key, shiftKey, ctrlKey, metaKey } = event;
  const target = document.activeElement ?? document.body;
  if (!target.dispatchEvent(new KeyboardEvent("keydown", event)) || ctrlKey || metaKey) return;
  const moveCaret = (way: string, by: string) => getSelection()?.modify(shiftKey ? "extend" : "move", way, by);
  if ([...key].length === 1) document.execCommand("insertText", false, key);
  else if (key === "Backspace") document.execCommand("delete");
  else if (key === "Delete") document.execCommand("forwardDelete");
  else if (key === "ArrowLeft" || key === "ArrowRight") moveCaret(key === "ArrowLeft" ? "left" : "right", "character");
  else if (key === "Home" || key === "End") moveCaret(key === "Home" ? "left" : "right", "lineboundary");
  else if (key === "Tab") tabFrom(target, shiftKey ? -1 : 1);
}

function tabFrom(element: Element, step: number) {
  const stops = [...document.querySelectorAll<HTMLElement>(TABBABLE)].filter(
    (it) => it.tabIndex >= 0 && !it.matches(":disabled") && it.getClientRects().length > 0,
  );
  stops[stops.findIndex((it) => it === element) + step]?.focus();
}
