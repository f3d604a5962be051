import type { TimelineView, Track } from "../protocol";

/** The seconds that the axis spans, those between two labels, and those that a drag snaps to. */
export type Axis = { span: number; label: number; snap: number };

/** The least of 1, 2 and 5 times a power of ten that is no less than a number. */
function roundUp(number: number): number {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * ([1, 2, 5].find((factor) => factor * power >= number) ?? 10);
}

/** Without the noise that arithmetic leaves in the last digits. */
export function tidy(seconds: number): number {
  return Number(seconds.toPrecision(10));
}

/** When a track is over, if that is known: at its `ends`, or when it finishes by itself. */
export function endOf({ starts, ends, lasts }: Track): number | null {
  return ends ? ends.seconds : lasts === null ? null : (starts.seconds ?? 0) + lasts;
}

/** Leaves room to the right, to drag things into. */
export function axisFor({ length, tracks }: TimelineView): Axis {
  const times = tracks.flatMap((track) => [track.starts.seconds ?? 0, endOf(track) ?? 0]);
  const latest = Math.max(length?.seconds ?? 0, ...times) || 1;
  const label = roundUp(latest / 7);
  return { span: tidy(label * Math.ceil((latest * 1.2) / label)), label, snap: tidy(label / 10) };
}

/** So many seconds as a CSS share of the axis. */
export function shareOf(axis: Axis, seconds: number): string {
  return `${(100 * Math.max(0, seconds)) / axis.span}%`;
}
