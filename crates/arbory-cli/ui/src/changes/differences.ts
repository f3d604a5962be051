import type { Removal, TreeChanges, Was } from "../protocol";
import type { Text } from "./text";

/** One thing that differs from the last commit. A node that is itself new or moved has no text. */
export type Difference = Was & { sort: "added" | "changed" | "moved" | "removed"; nodes?: number };

/** The signs, so that colour is never the only one. */
export const SIGNS = { added: "+", changed: "Δ", moved: "↕", removed: "−" };

export type Differences = {
  isNew: boolean;
  /** By node. A branch that has gone counts for its parent. */
  ofNodes: Map<number, Difference[]>;
  /** Of the tree's first line, its keys and its removed drafts. */
  ofTree: Difference[];
};

const ofValue = (was: Was): Difference => ({ ...was, sort: "changed" });
const ofLine = (was: Was): Difference => ({ ...was, sort: !was.before ? "added" : !was.now ? "removed" : "changed" });
const ofRemoval = ({ text, nodes }: Removal): Difference => ({ sort: "removed", before: text, now: "", nodes });

export function differencesIn({ isNew, nodes, removed, lines }: TreeChanges): Differences {
  const [ofNodes, ofTree] = [new Map<number, Difference[]>(), lines.map(ofLine)];
  for (const { node, added, moved, values } of nodes) {
    const itself: Difference[] = added || moved ? [{ sort: added ? "added" : "moved", before: "", now: "" }] : [];
    ofNodes.set(node, [...itself, ...values.map(ofValue)]);
  }
  for (const removal of removed) {
    if (removal.parent === null) ofTree.push(ofRemoval(removal));
    else ofNodes.set(removal.parent, [...(ofNodes.get(removal.parent) ?? []), ofRemoval(removal)]);
  }
  return { isNew, ofNodes, ofTree };
}

export function sortsOf(differences: Difference[]): Difference["sort"][] {
  return [...new Set(differences.map(({ sort }) => sort))];
}

/** A difference on one line, for a tooltip. */
export function spell({ sort, before, now, nodes = 1 }: Difference, t: Text): string {
  const detail = sort === "changed" ? `${before || "∅"} → ${now || "∅"}` : t.branch(before || now, nodes);
  return `${t[sort]}  ${detail}`.trim();
}
