import { describe, plain, title } from "../canvas/sentence";
import { usePreferences, useText } from "../i18n";
import { translated } from "../panels";
import type { KindView, NodeView } from "../protocol";
import type { Point } from "../canvas/geometry";
import { Prose } from "../widgets";
import { moveInto } from "./arranging";
import { selectedCards, type Context } from "./context";
import { applyKind, firstParameter, type KindUse } from "./editing";
import { matching } from "./match";
import { Picker, type Option } from "./Picker";
import { placeFor } from "./placing";
import { useRegistry } from "./registry";
import { text } from "./text";

/** The order in which kinds are offered before anything is typed. */
const FAMILIES = ["action", "condition", "instant", "gated", "ordered", "composite", "leaf", "wrapper", "decorator"];

function blank(kind: KindView): NodeView {
  return {
    key: 0,
    kind: kind.name,
    name: null,
    note: null,
    properties: [],
    children: [],
    parent: null,
    pin: null,
    interrupts: [],
  };
}

/** Asks for a kind of node. Whatever follows the first word becomes the node's first value. */
export function KindPicker({ now, use, at }: { now: Context; use: KindUse; at?: Point }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const { model, node } = now;
  const { relation, anchor } =
    use === "wrap" || use === "change" ? { relation: use, anchor: node } : placeFor(now, use);
  const needed = use === "wrap" ? 1 : use === "change" ? (node?.children.length ?? 0) : 0;
  const kinds = model.project.kinds
    .filter((kind) => kind.family !== "root" && kind.maxChildren >= needed)
    .map((kind) => translated(kind, language))
    .sort((a, b) => FAMILIES.indexOf(a.family) - FAMILIES.indexOf(b.family));
  const subTree = kinds.find((kind) => kind.name === "SubTree");
  const slot = kinds.find((kind) => kind.name === "Slot");
  const callees = model.project.trees.filter(({ name }) => name !== now.tree);

  const options = (query: string): Option[] => {
    const [, word = "", value = ""] = /^(\S*)\s*(.*)$/.exec(query) ?? [];
    const offer = (kind: KindView, name: string, given: string): Option => {
      const parameter = firstParameter(kind);
      const properties = given && parameter ? [{ name: parameter.name, text: given, expr: false }] : [];
      const sentence = describe({ ...blank(kind), properties }, kind, language)
        .map(plain)
        .at(-1)
        ?.replaceAll("?", "…");
      const help = (
        <>
          <Prose>{kind.help}</Prose>
          {parameter && !given && <small>{t.valueHint(parameter.name)}</small>}
        </>
      );
      const detail = sentence === kind.name ? kind.help.replaceAll("`", "") : sentence;
      return { name, detail, family: kind.family, help, choose: () => applyKind(use, kind, given, at) };
    };
    const calls = subTree ? callees.map(({ name }) => offer(subTree, name, name)) : [];
    const slots = slot ? model.project.definitions.slots.map(({ name }) => offer(slot, name, name)) : [];
    return matching([...kinds.map((kind) => offer(kind, kind.name, value)), ...calls, ...slots], word);
  };
  const name = anchor ? title(anchor, model.kinds.get(anchor.kind), language) : "";
  return <Picker title={t.places[relation](name)} placeholder={t.kindHint} empty={t.noKind} options={options} />;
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

export function CommandPicker() {
  const t = useText(text);
  const commands = useRegistry((registry) => registry.commands);
  const options = commands
    .filter(({ id, group }) => id !== "palette" && group !== "select")
    .map(({ label, keys, run }) => ({ name: label, keys: keys[0], choose: () => void run() }));
  return (
    <Picker
      title={t.palette}
      placeholder={t.findHint}
      empty={t.noMatch}
      options={(query) => matching(options, query)}
    />
  );
}
