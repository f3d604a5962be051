import type { KeyboardEvent } from "react";

/** Lets the up and down arrows move the focus among the rows inside an element. */
export function walkList(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step === undefined || event.target instanceof HTMLSelectElement) return;
  event.preventDefault();
  event.stopPropagation();
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>("button.row")];
  rows[rows.findIndex((row) => row === event.target) + step]?.focus();
}
