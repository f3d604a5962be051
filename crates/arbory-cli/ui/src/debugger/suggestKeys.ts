import type { BoardEntry, Completion } from "../protocol";

/** Completes the names of a running agent's keys, which the project's trees may not have. */
export function suggestKeys(keys: BoardEntry[]) {
  return (text: string, caret: number | null): Promise<Completion> => {
    const word = /[\p{L}\p{N}_]*$/u.exec(text.slice(0, caret ?? 0))?.[0] ?? "";
    const matches = keys
      .map(({ name, type }) => ({ text: name, detail: { en: type, zh: type }, fits: type === "bool" }))
      .filter((key) => (caret === null ? key.fits : word && key.text.toLowerCase().startsWith(word.toLowerCase())));
    return Promise.resolve({ start: (caret ?? 0) - word.length, end: caret ?? text.length, matches });
  };
}
