const LINES_BEFORE = 4;
const MOST_LINES = 2000;

const linesOf = (text: string) => text.split(/\r?\n/);

/** The numbers of the lines of `own` that appear nowhere in `other`. */
export function differingLines(own: string, other: string): Set<number> {
  const shared = new Set(linesOf(other));
  return new Set(linesOf(own).flatMap((line, index) => (shared.has(line) ? [] : index + 1)));
}

type Props = { label: string; text: string; marked: Set<number> };

/** A file's numbered lines, from just above the first marked one. */
export function Source({ label, text, marked }: Props) {
  const [first = 1] = marked;
  const start = Math.max(first - LINES_BEFORE, 1);
  const lines = linesOf(text).slice(start - 1, start - 1 + MOST_LINES);
  return (
    <ol className="source" start={start} aria-label={label} tabIndex={0}>
      {lines.map((line, index) => (
        <li key={index}>{marked.has(start + index) ? <mark>{line}</mark> : line}</li>
      ))}
    </ol>
  );
}
