export type Suggestion = {
  text: string;
  detail: string;
  /** It makes a whole value of the wanted type, so it is offered before anything is typed. */
  fits: boolean;
};

/** All the suggestions, or a function that gives those worth weighing for the word being typed. */
export type Suggestions = Suggestion[] | ((word: string) => Suggestion[]);

export type Completion = { start: number; end: number; word: string; matches: Suggestion[] };

const MOST = 50;
/** It takes in an enum's name, as in `Command.fl`. */
const WORD_BEFORE = /([\p{L}_][\p{L}\p{N}_]*\.)?[\p{L}\p{N}_]*$/u;
const WORD_AFTER = /^[\p{L}\p{N}_]*/u;

export function suggested(all: Suggestions, word: string): Suggestion[] {
  return typeof all === "function" ? all(word) : all;
}

/** The names that start with `word`, in any case, up to as many as are ever listed. */
export function startingWith(names: readonly string[], word: string): string[] {
  const [lower, found] = [word.toLowerCase(), [] as string[]];
  for (const name of names) {
    if (name.toLowerCase().startsWith(lower) && found.push(name) === MOST) break;
  }
  return found;
}

/** What could replace the word at the caret. */
export function complete(value: string, caret: number, all: Suggestions): Completion {
  const before = value.slice(0, caret);
  const word = WORD_BEFORE.exec(before)?.[0] ?? "";
  const start = caret - word.length;
  const end = caret + (WORD_AFTER.exec(value.slice(caret))?.[0].length ?? 0);
  const quoted = before.replace(/\\./g, "").split("'").length % 2 === 0;
  if (quoted || word === "" || before[start - 1] === ".") return { start, end, word, matches: [] };
  const lower = word.toLowerCase();
  const matches = suggested(all, word)
    .filter(({ text }) => text.toLowerCase().startsWith(lower))
    // A member follows its enum's name only once that is typed, so that the many of them bury nothing.
    .filter(({ text, fits }) => fits || !text.slice(word.length + 1).includes("."))
    .sort((a, b) => Number(b.fits) - Number(a.fits));
  return { start, end, word, matches: matches.slice(0, MOST) };
}

/** What could replace the whole value, of which `word` is to be completed. */
export function alternatives(value: string, all: Suggestions, word = ""): Completion {
  const matches = suggested(all, word)
    .filter(({ fits }) => fits)
    .slice(0, MOST);
  return { start: 0, end: value.length, word, matches };
}
