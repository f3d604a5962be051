import type { Brush } from "../canvas/paint";
import type { Moment } from "../protocol";

/** A quiet spell takes no more room than this many seconds, so that changes fill the strip. */
const LONGEST = 1.5;
const SHORTEST = 1 / 240;
const COLOURS = ["ordered", "decorator", "action", "condition", "gated", "composite", "wrapper", "instant"];
const BAND = { top: 7, height: 22 };

/** Time that was not watched, and what follows a despawn, take this much room however long they are. */
const BREAK = 0.6;

/** Moments, and where each starts and ends, from 0 to 1. Between one's end and the next's start is a gap. */
export type Strip = { moments: Moment[]; starts: number[]; ends: number[] };

/** `until` is the time up to which the agent was watched. */
export function layOut(moments: Moment[], until: number): Strip {
  const spans = moments.map(({ time }, index) => {
    const next = moments[index + 1];
    return Math.max(SHORTEST, Math.min(LONGEST, (next ? (next.gapSince ?? next.time) : until) - time));
  });
  // A break must still show beside a long past.
  const pause = Math.max(BREAK, spans.reduce((sum, span) => sum + span, 0) / 50);
  let end = 0;
  const places = moments.map(({ gapSince, despawned }, index) => {
    const start = end + (index > 0 && gapSince !== null ? pause : 0);
    end = start + (despawned ? pause : (spans[index] ?? 0));
    return { start, end };
  });
  return { moments, starts: places.map((it) => it.start / end), ends: places.map((it) => it.end / end) };
}

export function momentAt({ moments, starts }: Strip, place: number): Moment | undefined {
  return moments[starts.findLastIndex((start) => start <= place)] ?? moments[0];
}

export type Gap = { left: number; right: number; from: number; to: number };

/** The spans in which the agent was not watched. */
export function gapsIn({ moments, starts, ends }: Strip): Gap[] {
  return moments.flatMap(({ gapSince, time }, index) =>
    gapSince === null || index === 0
      ? []
      : { left: ends[index - 1] ?? 0, right: starts[index] ?? 0, from: gapSince, to: time },
  );
}

/** What the agent was doing, in the designer's names if there are any. */
function labelOf({ branches, doing }: Moment): string {
  return branches.length > 0 ? branches.join(" › ") : doing.join(" · ");
}

/** Each activity keeps its colour as old moments are dropped. */
const colours = new Map<string, string>();

function colourOf(doing: string): string {
  const colour = colours.get(doing) ?? `--family-${COLOURS[colours.size % COLOURS.length]}`;
  colours.set(doing, colour);
  return colour;
}

type Slice = { left: number; right: number; moment: Moment; aborted: boolean; changed: boolean };

/** The moments that get a pixel or more, with the ticks of those before them that do not. */
function slices({ moments, starts, ends }: Strip, width: number): Slice[] {
  const found: Slice[] = [];
  let [left, aborted, changed] = [0, false, false];
  moments.forEach((moment, index) => {
    const right = Math.round((ends[index] ?? 1) * width);
    if (moment.gapSince !== null) left = Math.round((starts[index] ?? 0) * width);
    aborted ||= moment.aborted;
    changed ||= moment.keys.length > 0;
    if (right === left) return;
    found.push({ left, right, moment, aborted, changed });
    [left, aborted, changed] = [right, false, false];
  });
  return found;
}

/** Draws a band for each thing that the agent did, with aborts above and changes of keys beneath. */
export function paintStrip({ context, colour, style }: Brush, strip: Strip, width: number) {
  context.font = `11px ${style.getPropertyValue("--sans")}`;
  context.textBaseline = "middle";
  let band: number | undefined;
  slices(strip, width).forEach(({ left, right, moment, aborted, changed }, index, all) => {
    context.fillStyle = colour("--interrupt");
    if (aborted) context.fillRect(left, 1, 2, BAND.top - 3);
    context.fillStyle = colour("--edge");
    if (changed) context.fillRect(left, BAND.top + BAND.height + 2, 1, 3);

    const start = (band ??= left);
    const [label, next, room] = [labelOf(moment), all[index + 1], right - start];
    if (next?.left === right && labelOf(next.moment) === label) return;
    context.fillStyle = colour(label ? colourOf(label) : "--edge");
    context.globalAlpha = 0.4;
    context.fillRect(start, BAND.top, room > 6 ? room - 1 : room, BAND.height);
    context.globalAlpha = 1;
    const fits = (words: string) => room > 20 && context.measureText(words).width + 8 < room;
    const words = [label, moment.branches.at(-1) ?? moment.doing.at(-1) ?? ""].find(fits);
    context.fillStyle = colour("--text");
    if (words) context.fillText(words, start + 5, BAND.top + BAND.height / 2 + 1);
    band = undefined;
  });
}
