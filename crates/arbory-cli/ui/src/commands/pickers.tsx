import { title } from "../canvas/sentence";
import type { Point } from "../canvas/geometry";
import { usePreferences, useText } from "../i18n";
import type { NodeView } from "../protocol";
import { moveInto } from "./arranging";
import { selectedBranches, selectedCards, selectedNodes, type Context } from "./context";
import type { KindUse } from "./editing";
import { kindOptions } from "./kindOptions";
import { matching } from "./match";
import { Picker } from "./Picker";
import { placeFor } from "./placing";
import { useRegistry } from "./registry";
import { text } from "./text";

/** Asks for a kind of node. Whatever follows the first word becomes the node's first value. */
export function KindPicker({ now, use, at }: { now: Context; use: KindUse; at?: Point }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const { relation, anchor } =
    use === "wrap" || use === "change" ? { relation: use, anchor: now.node } : placeFor(now, use);
  const count = use === "wrap" ? selectedBranches(now).length : use === "change" ? selectedNodes(now).length : 1;
  const name = count > 1 ? t.nodes(count) : anchor ? title(anchor, now.model.kinds.get(anchor.kind), language) : "";
  return (
    <Picker
      title={t.places[relation](name)}
      placeholder={t.kindHint}
      empty={t.noKind}
      options={(query) => kindOptions(query, { now, use, at, language })}
    />
  );
}

/** Asks which node the selected branches should move into. */
export function ParentPicker({ now }: { now: Context }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const { model } = now;
  const moved = selectedCards(now);
  const name = (node: NodeView) => title(node, model.kinds.get(node.kind), language);
  const options = model
    .branches(model.tops, (node) => !moved.includes(node))
    .filter((node) => !moved.includes(node) && model.room(node) >= moved.length)
    .map((node) => ({
      name: name(node),
      detail: model.ancestors(node).slice(0, 3).reverse().map(name).join(" › "),
      family: model.family(node),
      choose: () => void moveInto(node.key),
    }));
  return (
    <Picker title={t.moveTo} placeholder={t.findHint} empty={t.noMatch} options={(query) => matching(options, query)} />
  );
}

/** Finds a command by its name, or a kind of node to add to the open tree. */
export function CommandPicker({ now }: { now: Context | null }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const commands = useRegistry((registry) => registry.commands)
    .filter(({ id, group }) => id !== "palette" && group !== "select")
    .map(({ label, keys, run }) => ({ name: label, keys: keys[0], choose: () => void run() }));

  const options = (query: string) => {
    const found = matching(commands, query);
    const kinds = now && query ? kindOptions(query, { now, use: "child", language }) : [];
    const additions = kinds
      .filter(({ loose, declares }) => !loose && !declares)
      .map((it) => ({ ...it, name: t.addKind(it.name) }));
    return [...found.filter(({ loose }) => !loose), ...additions, ...found.filter(({ loose }) => loose)];
  };
  return <Picker title={t.palette} placeholder={t.findHint} empty={t.noMatch} options={options} />;
}
