/** How well a few typed letters fit a name: 0 for not at all, and more for better. */
export function score(query: string, name: string): number {
  const [wanted, lower] = [query.toLowerCase(), name.toLowerCase()];
  if (lower === wanted) return 6;
  if (lower.startsWith(wanted)) return 5;
  if (name.replace(/[^A-Z]/g, "").toLowerCase() === wanted) return 4;
  if (lower.includes(wanted)) return 3;
  let from = 0;
  for (const letter of wanted) {
    from = lower.indexOf(letter, from) + 1;
    if (from === 0) return 0;
  }
  return lower[0] === wanted[0] ? 2 : 0.5;
}

/** The items that fit `query` by name or by detail, best first. */
export function matching<T extends { name: string; detail?: string }>(items: T[], query: string): T[] {
  if (query === "") return items;
  const mentions = (item: T) => Number(item.detail?.toLowerCase().includes(query.toLowerCase()) ?? false);
  return items
    .map((item) => ({ item, fit: Math.max(score(query, item.name), mentions(item)) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit || a.item.name.length - b.item.name.length)
    .map(({ item }) => item);
}
