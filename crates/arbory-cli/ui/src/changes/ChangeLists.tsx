import type { ReactNode } from "react";
import { useText } from "../i18n";
import { Paged } from "../widgets";
import { useDifferences } from "./changes";
import { SIGNS, type Difference } from "./differences";
import { text } from "./text";

/** How a node differs from the last commit. */
export function NodeChanges({ node }: { node: number }) {
  const differences = useDifferences()?.ofNodes.get(node);
  return differences && <ChangeList differences={differences} />;
}

/** How the open tree's keys and first line differ from the last commit. */
export function TreeChangeList() {
  const t = useText(text);
  const all = useDifferences();
  if (!all || (!all.isNew && all.ofTree.length === 0)) return null;
  return <ChangeList differences={all.ofTree}>{all.isNew && t.isNew}</ChangeList>;
}

function ChangeList({ differences, children }: { differences: Difference[]; children?: ReactNode }) {
  const t = useText(text);
  return (
    <section className="change-list" aria-label={t.heading}>
      <h3>{t.heading}</h3>
      {children}
      <Paged items={differences}>
        {(shown) => (
          <ul>
            {shown.map(({ sort, before, now, nodes = 1 }, index) => (
              <li key={index}>
                <span data-change={sort} title={t[sort]}>
                  {SIGNS[sort]}
                </span>
                <span>
                  {before && <del>{t.branch(before, nodes)}</del>}
                  {before && now && " → "}
                  {now && <ins>{now}</ins>}
                  {!before && !now && t[sort]}
                </span>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}
