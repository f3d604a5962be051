const CONTEXT_LINES = 2;
const MOST_LINES = 2000;

const linesOf = (text: string) => text.trimEnd().split(/\r?\n/);

/** The numbers of the lines of `own` for which `other` has no counterpart, wherever it stands. */
export function differingLines(own: string, other: string): Set<number> {
  const spare = new Map<string, number>();
  for (const line of linesOf(other)) spare.set(line, (spare.get(line) ?? 0) + 1);
  const differing = new Set<number>();
  linesOf(own).forEach((line, index) => {
    const left = spare.get(line) ?? 0;
    if (left === 0) differing.add(index + 1);
    else spare.set(line, left - 1);
  });
  return differing;
}

type Props = { label: string; text: string; marked: Set<number> };

/** A file's marked lines and their neighbours, or all its lines if none is marked. */
export function Source({ label, text, marked }: Props) {
  const near = new Set<number>();
  for (const number of marked) {
    for (let step = -CONTEXT_LINES; step <= CONTEXT_LINES; step++) near.add(number + step);
  }
  const shown = (number: number) => marked.size === 0 || near.has(number);
  const lines = linesOf(text)
    .map((line, index) => ({ line, number: index + 1 }))
    .filter(({ number }) => shown(number));
  return (
    <ol className="source" aria-label={label} tabIndex={0}>
      {lines.slice(0, MOST_LINES).map(({ line, number }) => (
        <li key={number} value={number} className={shown(number - 1) ? undefined : "after-gap"}>
          {marked.has(number) ? <mark>{line}</mark> : line}
        </li>
      ))}
    </ol>
  );
}
