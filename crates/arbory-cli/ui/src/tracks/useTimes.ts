import { useState } from "react";
import type { Edit } from "../protocol";
import { edit } from "../state/send";

/** Seconds by property. Null removes one. */
export type Times = Partial<Record<"starts" | "ends" | "seconds", number | null>>;

/** The times of a node that are being dragged, or are on their way to the server. */
export function useTimes(tree: string, node: number) {
  const [shown, preview] = useState<Times>({});

  function store(times: Times) {
    const setting = ([property, seconds]: [string, number | null]): Edit => ({
      op: "set",
      tree,
      node,
      property,
      text: seconds === null ? null : String(seconds),
      expr: false,
    });
    preview(times);
    void edit(...Object.entries(times).map(setting)).then(() => preview((now) => (now === times ? {} : now)));
  }

  return { shown, preview, store };
}
