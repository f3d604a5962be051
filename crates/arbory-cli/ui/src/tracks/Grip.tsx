import type { KeyboardEvent, PointerEvent } from "react";
import { followDrag } from "../widgets";
import { tidy, shareOf, type Axis } from "./axis";

/** Something on the axis that can be moved. */
export type Movable = {
  seconds: number;
  /** How far it may go. */
  range: [number, number];
  /** Shows it at another time, or with null where it is. */
  preview(seconds: number | null): void;
  store(seconds: number): void;
};

function within([least, most]: [number, number], seconds: number): number {
  return tidy(Math.max(least, Math.min(most, seconds)));
}

/** Follows a drag along a lane. With Alt it goes in finer steps. */
export function dragAlong(down: PointerEvent<HTMLElement>, { span, snap }: Axis, movable: Movable) {
  const width = down.currentTarget.closest(".lane")?.clientWidth;
  if (down.button !== 0 || !width) return;
  let [seconds, isStored] = [movable.seconds, false];
  followDrag(down.nativeEvent, {
    update({ clientX, altKey }) {
      const step = altKey ? snap / 10 : snap;
      const exact = movable.seconds + ((clientX - down.clientX) / width) * span;
      movable.preview((seconds = within(movable.range, Math.round(exact / step) * step)));
    },
    scroll: () => false,
    drop() {
      isStored = seconds !== movable.seconds;
      if (isStored) movable.store(seconds);
    },
    clear: () => isStored || movable.preview(null),
  });
}

type Props = {
  axis: Axis;
  at: number;
  label: string;
  className: string;
  movable: Movable;
  onRemove?: (() => void) | undefined;
};

/** A handle for one time, for the pointer and for the arrow keys. */
export function Grip({ axis, at, label, className, movable, onRemove }: Props) {
  function press(event: KeyboardEvent) {
    const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (steps) movable.store(within(movable.range, at + steps * (event.shiftKey ? axis.label : axis.snap)));
    else if (["Delete", "Backspace"].includes(event.key)) onRemove?.();
    else return;
    event.preventDefault();
  }

  return (
    <span
      role="slider"
      tabIndex={0}
      className={`grip ${className}`}
      style={{ left: shareOf(axis, Math.min(at, axis.span)) }}
      title={label}
      aria-label={label}
      aria-valuenow={at}
      aria-valuemin={0}
      aria-valuemax={axis.span}
      onPointerDown={(event) => dragAlong(event, axis, movable)}
      onKeyDown={press}
    />
  );
}
