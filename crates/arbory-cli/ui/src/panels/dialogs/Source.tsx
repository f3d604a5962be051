const CONTEXT_LINES = 2;
const MOST_LINES = 2000;

const linesOf = (text: string) => text.trimEnd().split(/\r?\n/);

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
