import { useState } from "react";

type Row = { name: string; id: number };

function follow(before: Row[], names: string[]): Row[] {
  const unclaimed = new Set(before);
  let next = Math.max(0, ...before.map(({ id }) => id)) + 1;
  return names.map((name, index) => {
    const here = before[index];
    const renamed = here && unclaimed.has(here) && !names.includes(here.name) ? here : undefined;
    const same = before.find((row) => row.name === name && unclaimed.has(row)) ?? renamed;
    if (same) unclaimed.delete(same);
    return { name, id: same?.id ?? next++ };
  });
}

/** Ids for named rows, so that a row keeps its focus and its typing when it is renamed or another goes. */
export function useRowIds(names: string[]): number[] {
  const [rows, setRows] = useState(() => follow([], names));
  const isCurrent = rows.length === names.length && rows.every(({ name }, index) => name === names[index]);
  const current = isCurrent ? rows : follow(rows, names);
  if (!isCurrent) setRows(current);
  return current.map(({ id }) => id);
}
