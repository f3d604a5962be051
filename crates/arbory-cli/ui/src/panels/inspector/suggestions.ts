import type { ParameterView } from "../../protocol";
import { treeNames, treesBySlot } from "../../state/lookup";
import { property } from "../../state/model";
import { startingWith, type Suggestion } from "../../widgets";
import type { Place } from "./setProperty";
import type { Text } from "./text";

const LITERALS = [
  ["true", "bool"],
  ["false", "bool"],
  ["none", "entity"],
  ["self", "entity"],
  ["now", "float"],
  ["world_time", "float"],
  ["vec2(0, 0)", "vec2"],
  ["vec3(0, 0, 0)", "vec3"],
] as const;

/** The declared events, and the others that the tree names. */
function events({ project, tree, node }: Place, t: Text): Suggestion[] {
  const others = tree.nodes.filter((it) => it !== node && ["SendEvent", "CheckEvent"].includes(it.kind));
  const types = new Map(others.map((it) => [property(it, "event") ?? "", ""]));
  for (const { name, type } of project.definitions.events) types.set(name, type && ` · ${type}`);
  types.delete("");
  return [...types].map(([text, type]) => ({ text, detail: `${t.forms.event ?? ""}${type}`, fits: true }));
}

/** Each member and tree, both alone and after its type's name. Alone, it would be hidden by a key of its name. */
function namedValues(
  { name, type: wanted }: ParameterView,
  { project, tree, node }: Place,
  t: Text,
  word: string,
): Suggestion[] {
  const slot = node.kind === "Slot" && name === "run" ? property(node, "tree") : undefined;
  const all = slot === undefined ? treeNames(project.trees) : (treesBySlot(project.trees).get(slot) ?? []);
  // Only the trees that could be listed, of what may be thousands. The word may be the start of `tree.` too.
  const afterType = "tree.".startsWith(word) ? "" : word.replace(/^tree\./, "");
  const trees = [...new Set([...startingWith(all, word), ...startingWith(all, afterType)])];
  const keys = new Set(tree.keys.map((key) => key.name));
  return [...project.definitions.enums, { name: "tree", members: trees }].flatMap(({ name: type, members }) =>
    members.flatMap((member) => {
      const [detail, fits, hidden] = [`${t.value} · ${type}`, type === wanted, keys.has(member)];
      const dotted = { text: `${type}.${member}`, detail, fits: fits && hidden };
      return hidden ? [dotted] : [{ text: member, detail, fits }, dotted];
    }),
  );
}

/** What to offer in a parameter's box. This only orders the offers: the compiler judges the choice. */
export function suggestionsFor(parameter: ParameterView, place: Place, t: Text, word: string): Suggestion[] {
  const { project, tree, node } = place;
  const { name, form, type: wanted } = parameter;
  if (form === "event" || (form === "name" && name === "wake")) return events(place, t);
  if (form === "name") return [];

  const written = form === "key" || parameter.output;
  const switchable = (type: string) => type === "int" || project.definitions.enums.some((it) => it.name === type);
  const fits = (type: string) =>
    node.kind === "Switch" && name === "case"
      ? switchable(type)
      : wanted === null || type === wanted || (!written && wanted === "float" && type === "int");
  const ofKeys = tree.keys.map(({ name, type }) => ({ text: name, detail: t.keyOf(type), fits: fits(type) }));
  if (written) return ofKeys.filter((key) => key.fits);

  const conditions = project.kinds.filter(({ family, game }) => game && family === "condition");
  // A key may be called `world_time`, and then hides the clock.
  const literals = LITERALS.filter(([text]) => !tree.keys.some(({ name }) => name === text)).map(
    ([text, type]) => [text, text === "none" && wanted === "tree" ? wanted : type] as const,
  );
  const all = [
    ...ofKeys,
    ...literals.map(([text, type]) => ({ text, detail: `${t.value} · ${type}`, fits: fits(type) })),
    ...conditions.map(({ name, parameters }) => ({
      text: parameters.length === 0 ? `${name}()` : `${name}(`,
      detail: t.condition,
      fits: wanted === "bool",
    })),
    ...project.functions.map((name) => ({ text: `${name}(`, detail: t.function, fits: false })),
    ...namedValues(parameter, place, t, word),
  ];
  // Two enums can share a member's name, and the one that fits is kept.
  const unique = new Map<string, Suggestion>();
  for (const offer of all) if (!unique.get(offer.text)?.fits) unique.set(offer.text, offer);
  return [...unique.values()];
}
