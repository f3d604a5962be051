/** Marks a button that removes something, for `guardRemovals`. */
export const REMOVES = { "data-removes": "" };

function removes({ target }: Event): boolean {
  return target instanceof Element && target.closest("[data-removes]") !== null;
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Makes a double click, or a held key, remove only one thing. A removal moves another control under
 * the pointer, so the rest of the gesture is dropped wherever it lands.
 */
export function guardRemovals() {
  let hasRemoved = false;
  const onMouse = (event: MouseEvent) => {
    if (hasRemoved && event.detail > 1) swallow(event);
    else hasRemoved = event.type === "click" && removes(event);
  };
  for (const type of ["mousedown", "click", "dblclick"] as const) addEventListener(type, onMouse, true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && removes(event) && swallow(event),
    true,
  );
}
