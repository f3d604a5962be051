import type { CSSProperties } from "react";

/** Each family's mark, as strokes in a square of 16, so that colour is never the only sign. */
const MARKS: Record<string, string> = {
  root: "M8 2.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 1 0 0-11M8 7a1 1 0 1 0 0 2a1 1 0 1 0 0-2",
  gated: "M3 13.5V7.5a5 5 0 0 1 10 0v6M8 6.5v7",
  wrapper: "M6 3H3v10h3M10 3h3v10h-3",
  ordered: "M4.5 2.5v11M2 11l2.5 2.5L7 11M9 4h5M10 8h4M10.5 12H14",
  composite: "M2 8h3.5M14 3.5H5.5v9H14M5.5 8H14",
  decorator: "M8 2l6 6-6 6-6-6z",
  leaf: "M4 12C3 6 7 3 13 3c0 6-3 10-9 9M2.5 13.5L8.5 7.5",
  condition: "M5 5.5a3 3 0 1 1 4.5 2.6C8.5 8.7 8 9.2 8 10.2M8 13.3v.1",
  instant: "M9 2L3.5 9H8l-1 5l5.5-7H8z",
  action: "M4.5 3l8.5 5-8.5 5z",
  unknown: "M8 3v6.5M8 13v.1",
};

export function familyVariable(family: string): string {
  return family === "unknown" ? "--error" : `--family-${family}`;
}

/** Gives an element's styles the family's colour as `--family`. */
export function familyStyle(family: string): CSSProperties {
  return { "--family": `var(${familyVariable(family)})` } as CSSProperties;
}

export function Strokes({ path }: { path: string }) {
  return (
    <svg className="strokes" viewBox="0 0 16 16" aria-hidden>
      <path d={path} />
    </svg>
  );
}

export function Glyph({ family }: { family: string }) {
  return (
    <span className="glyph" style={familyStyle(family)}>
      <Strokes path={MARKS[family] ?? ""} />
    </span>
  );
}
