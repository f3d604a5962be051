import { useState, type PointerEvent } from "react";
import type { Plot } from "../protocol";

const SIZE = { width: 240, height: 130 };
const AREA = { left: 34, right: 234, top: 18, bottom: 124 };
const COLOURS = [
  "--accent",
  "--interrupt",
  "--success",
  "--family-decorator",
  "--family-composite",
  "--family-condition",
  "--family-gated",
  "--muted",
];

export function colourOf(curve: number): string {
  return `var(${COLOURS[curve % COLOURS.length]})`;
}

function brief(number: number | null | undefined): string {
  return number == null ? "–" : String(Number(number.toPrecision(3)));
}

/** Draws the server's numbers. Pointing at the chart reads off the first curve. */
export function Chart({ plot: { key, xs, curves } }: { plot: Plot }) {
  const [pointed, setPointed] = useState<number | null>(null);
  const all = curves.flatMap(({ ys }) => ys).filter((y) => y !== null);
  const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
  const [first = 0, last = 1] = [xs[0], xs.at(-1)];
  const across = (x = 0) => AREA.left + ((x - first) / (last - first || 1)) * (AREA.right - AREA.left);
  const up = (y: number) => AREA.bottom - ((y - low) / (high - low || 1)) * (AREA.bottom - AREA.top);
  // A curve has a gap where its weight is no number.
  const path = (ys: (number | null)[]) =>
    ys.map((y, at) => (y === null ? "" : `${ys[at - 1] == null ? "M" : "L"}${across(xs[at])} ${up(y)}`)).join("");

  function point({ clientX, currentTarget }: PointerEvent<SVGElement>) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const distances = xs.map((x) => Math.abs(across(x) - ((clientX - left) * SIZE.width) / width));
    setPointed(distances.indexOf(Math.min(...distances)));
  }

  return (
    <svg viewBox={`0 0 ${SIZE.width} ${SIZE.height}`} onPointerMove={point} onPointerLeave={() => setPointed(null)}>
      {[...new Set([low, (low + high) / 2, high])].map((y) => (
        <g key={y}>
          <path className="plot-rule" d={`M${AREA.left} ${up(y)}H${AREA.right}`} />
          <text x={AREA.left - 4} y={up(y) + 3} textAnchor="end">
            {brief(y)}
          </text>
        </g>
      ))}
      {curves
        .map(({ node, ys }, index) => (
          <path
            key={node}
            className="plot-curve"
            data-curve={node}
            d={path(ys)}
            stroke={colourOf(index)}
            strokeWidth={index === 0 ? 2.5 : 1.25}
          />
        ))
        .reverse()}
      {pointed !== null && (
        <g className="plot-reading">
          <path d={`M${across(xs[pointed])} ${AREA.top}V${AREA.bottom}`} />
          <text x={AREA.right} y={11} textAnchor="end">
            {`${key} ${brief(xs[pointed])} → ${brief(curves[0]?.ys[pointed])}`}
          </text>
        </g>
      )}
    </svg>
  );
}
