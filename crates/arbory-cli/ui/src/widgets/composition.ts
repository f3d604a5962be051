/** The key code of a press that an input method has taken. */
const INPUT_METHOD = 229;
/** The keys to which the browser itself would answer by submitting, closing or moving. */
const ACTING = /^(Enter|Escape|Tab|Arrow)/;

/** Whether letters typed on `target` become text. */
export function isTextBox(target: EventTarget | null): boolean {
  return (
    target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])")
  );
}

/** Keeps the keys that an input method uses from every box, form and dialog. Call it before any other listener. */
export function guardComposition() {
  const onKeyDown = (event: KeyboardEvent) => {
    // Safari ends the composition before the key that ended it arrives, and then only the code tells.
    if (!isTextBox(event.target) || !(event.isComposing || event.keyCode === INPUT_METHOD)) return;
    event.stopImmediatePropagation();
    if (ACTING.test(event.key)) event.preventDefault();
  };
  addEventListener("keydown", onKeyDown, true);
}
