import { useText } from "../i18n";
import { SIGNS, sortsOf, spell, type Difference } from "./differences";
import { text } from "./text";

/** The signs on a card for how its node differs from the last commit. */
export function ChangeMarks({ differences }: { differences: Difference[] }) {
  const t = useText(text);
  return (
    <span className="card-changes">
      {sortsOf(differences).map((sort) => {
        const own = differences.filter((it) => it.sort === sort);
        return (
          <span key={sort} data-change={sort} title={[t.heading, ...own.map((it) => spell(it, t))].join("\n")}>
            {SIGNS[sort]}
            {sort === "removed" && own.reduce((sum, { nodes = 1 }) => sum + nodes, 0)}
          </span>
        );
      })}
    </span>
  );
}
