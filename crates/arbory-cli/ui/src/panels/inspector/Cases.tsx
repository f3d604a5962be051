import { useText } from "../../i18n";
import { labels } from "../../i18n/labels";
import type { EnumView, NodeView } from "../../protocol";
import { property } from "../../state/model";
import { send } from "../../state/send";
import { useEditor } from "../../state/store";
import { Field } from "../../widgets";
import type { Place } from "./setProperty";
import { text } from "./text";

function casesOf(node: NodeView | undefined, of: EnumView): string[] {
  const words = (node && property(node, "is"))?.split(/\s+/) ?? [];
  return words.filter(Boolean).map((word) => (word.startsWith(`${of.name}.`) ? word.slice(of.name.length + 1) : word));
}

/** Picks the members that choose a child of a `Switch`. One that a sibling has is taken from it. */
export function Cases({ place: { tree, node }, of }: { place: Place; of: EnumView }) {
  const t = useText(text);
  const label = useText(labels);
  const own = casesOf(node, of);
  const family = (nodes: NodeView[]) => nodes.filter(({ parent }) => parent === node.parent);
  const taken = new Set(family(tree.nodes).flatMap((child) => casesOf(child, of)));

  // The nodes are read when the edit's turn comes, so that quick clicks all hold.
  const toggle = (member: string) =>
    send(() => {
      const open = useEditor.getState().tree;
      if (open?.name !== tree.name) return null;
      const edits = family(open.nodes).flatMap((child) => {
        const cases = casesOf(child, of);
        if (child.key !== node.key && !cases.includes(member)) return [];
        const words = cases.includes(member) ? cases.filter((it) => it !== member) : [...cases, member];
        return {
          op: "set",
          tree: tree.name,
          node: child.key,
          property: "is",
          text: words.join(" ") || null,
          expr: false,
        } as const;
      });
      return { command: "edit", edits };
    });

  return (
    <Field label="is" translation={label.common("is")} tag={of.name} help={t.membersHelp}>
      {(control) => (
        <div {...control} className="chips cases" role="group" aria-label={label.common("is") ?? "is"}>
          {[...new Set([...of.members, ...own])].map((member) => (
            <button
              key={member}
              type="button"
              aria-pressed={own.includes(member)}
              data-taken={taken.has(member) || undefined}
              onClick={() => void toggle(member)}
            >
              {member}
            </button>
          ))}
        </div>
      )}
    </Field>
  );
}
