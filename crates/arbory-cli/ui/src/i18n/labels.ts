import type { Language } from ".";
import type { KindView } from "../protocol";
import { COMMON, KINDS, PARAMETERS, TYPES, WORDS } from "./chinese";

/** What the file format's words are called. A word without a label, such as any that the user made up, shows as it is. */
export type Labels = {
  kind(kind: KindView): string | undefined;
  /** A property that every node may have. */
  common(name: string): string | undefined;
  /** One of a kind's own parameters. */
  parameter(kind: KindView | undefined, name: string): string | undefined;
  word(word: string): string | undefined;
  type(type: string): string | undefined;
};

function find(table: Record<string, string>, word: string): string | undefined {
  return Object.hasOwn(table, word) ? table[word] : undefined;
}

const none = () => undefined;

/** The format's words are English already. */
const en: Labels = { kind: none, common: none, parameter: none, word: none, type: none };

const zh: Labels = {
  kind: ({ name, game }) => (game ? undefined : find(KINDS, name)),
  common: (name) => find(COMMON, name),
  parameter: (kind, name) =>
    kind && !kind.game && kind.parameters.some((it) => it.name === name)
      ? (find(PARAMETERS, `${kind.name}.${name}`) ?? find(PARAMETERS, name))
      : undefined,
  word: (word) => find(WORDS, word),
  type: (type) => {
    const item = find(TYPES, type.replace(/^list of /, ""));
    return item && type.startsWith("list of ") ? `${item}列表` : item;
  },
};

export const labels: Record<Language, Labels> = { en, zh };

/** A label followed by the word that files use, for places that cannot set that in small type. */
export function withWord(word: string, label: (word: string) => string | undefined): string {
  return [label(word), word].filter(Boolean).join(" ");
}

/** The labels of a `Choice` among the format's words, each followed by its word. */
export function optionLabels(words: readonly string[], label: (word: string) => string | undefined) {
  return Object.fromEntries(words.map((word) => [word, withWord(word, label)]));
}

/** The labels alone, for a `Choice` that is too narrow for more. Its tooltip must give the word. */
export function shortLabels(words: readonly string[], label: (word: string) => string | undefined) {
  return Object.fromEntries(words.map((word) => [word, label(word) ?? word]));
}
