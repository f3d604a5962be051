import { useMemo } from "react";
import { useDifferences } from "../changes/changes";
import type { Difference } from "../changes/differences";
import { useConflicts } from "../conflicts/conflicts";
import type { ConflictView } from "../protocol";
import { useEditor } from "../state/store";
import { useAnnotations } from "./annotations";
import type { Scene } from "./scene";

/** What sets some nodes apart for the moment, by key. */
export type Highlights = {
  selected: Set<number>;
  /** The nodes that a selected guard can interrupt. */
  tinted: Set<number>;
  marks: Record<number, string>;
  stops: Set<number>;
  /** The first conflict on each node, or on a node that is folded into it. */
  conflicts: Map<number, ConflictView>;
  /** How nodes differ from the last commit. */
  changes: Map<number, Difference[]> | undefined;
};

export function useHighlights({ model, cardOf }: Scene): Highlights {
  const selection = useEditor((editor) => editor.selection);
  const marks = useEditor((editor) => editor.marks);
  const stops = useAnnotations((annotations) => annotations.stops);
  // On a running agent, the tint would be taken for an abort.
  const tints = useAnnotations(({ captions }) => captions.size === 0);
  const open = useConflicts();
  const changes = useDifferences()?.ofNodes;
  return useMemo(() => {
    const guard = tints && selection.length === 1 ? model.node(selection[0]) : undefined;
    const tinted = model.branches(model.all(guard?.interrupts ?? []));
    const conflicts = new Map<number, ConflictView>();
    for (const conflict of open.toReversed()) {
      const node = conflict.tree === model.tree.name ? model.node(conflict.node) : undefined;
      const shown = node && [node, ...model.ancestors(node)].find(({ key }) => cardOf.has(key));
      if (shown) conflicts.set(shown.key, conflict);
    }
    return {
      selected: new Set(selection),
      tinted: new Set(tinted.map((node) => node.key)),
      marks,
      stops,
      conflicts,
      changes,
    };
  }, [model, cardOf, selection, marks, stops, tints, open, changes]);
}
