/** How well typed letters fit a name. */
export const FIT = {
  exact: 7,
  /** Several words, which a card shows in that order. */
  phrase: 6,
  start: 5,
  initials: 4,
  word: 3,
  wording: 2.5,
  /** From here down, a fit may be chance. */
  loose: 2,
  detail: 1,
  scattered: 0.5,
  none: 0,
};

/** Whether `query` is in `text` at the start of a word. Chinese has no spaces, so there a word starts anywhere. */
export function startsWord(query: string, text: string): boolean {
  const [wanted, lower] = [query.toLowerCase(), text.toLowerCase()];
  for (let at = lower.indexOf(wanted); at >= 0 && at < lower.length; at = lower.indexOf(wanted, at + 1)) {
    if (at === 0 || !/^[A-Za-z][a-z]/.test(text.slice(at - 1, at + 1))) return true;
  }
  return false;
}

export function score(query: string, name: string): number {
  const [wanted, lower] = [query.toLowerCase(), name.toLowerCase()];
  if (lower === wanted) return FIT.exact;
  if (lower.startsWith(wanted)) return FIT.start;
  let from = 0;
  for (const letter of wanted) {
    from = lower.indexOf(letter, from) + 1;
    if (from === 0) return FIT.none;
  }
  if (name.replace(/[^A-Z]/g, "").toLowerCase() === wanted) return FIT.initials;
  if (startsWord(query, name)) return FIT.word;
  return lower[0] === wanted[0] || lower.includes(wanted) ? FIT.loose : FIT.scattered;
}

/** An item that fits a query. A `loose` one is listed, but is never chosen unless the user points at it. */
export type Match<T> = T & { loose: boolean };

/** The most matches that a picker lists. */
export const MOST_MATCHES = 100;

/** The items that fit best, best first. */
export function ranked<T extends { name: string }>(items: T[], fitOf: (item: T) => number): Match<T>[] {
  return items
    .map((item) => ({ item, fit: fitOf(item) }))
    .filter(({ fit }) => fit > FIT.none)
    .sort((a, b) => b.fit - a.fit || a.item.name.length - b.item.name.length)
    .slice(0, MOST_MATCHES)
    .map(({ item, fit }) => ({ ...item, loose: fit <= FIT.loose }));
}

/** The items that fit `query` by name or by detail, best first. */
export function matching<T extends { name: string; detail?: string }>(items: T[], query: string): Match<T>[] {
  if (query === "") return items.map((item) => ({ ...item, loose: false }));
  const mentions = (item: T) => (item.detail && startsWord(query, item.detail) ? FIT.detail : FIT.none);
  return ranked(items, (item) => Math.max(score(query, item.name), mentions(item)));
}
