import type { KindView, NodeView, ParameterView, ProjectView, TreeView } from "../../protocol";
import { treesByName } from "../../state/lookup";
import type { Text } from "./text";

const CONDITIONS = [
  ["when", "bool"],
  ["while", "bool"],
  ["enabled", "bool"],
  ["interval", "float"],
  ["weight", "float"],
] as const;

const WEIGHING = ["UtilitySelector", "ProbabilitySelector"];

function parameter(name: string, type: string | null, help = ""): ParameterView {
  return { name, form: "value", type, words: [], required: false, default: null, output: false, help };
}

/** Whether a property is one that any node takes to decide when it runs. */
export function isCondition(property: string): boolean {
  return property === "is" || CONDITIONS.some(([name]) => name === property);
}

export function propertyOf(node: NodeView, name: string) {
  return node.properties.find((property) => property.name === name);
}

type Subject = { node: NodeView; kind: KindView | undefined; tree: TreeView };

/** The type of the value that a node writes to a key, sends with an event or takes from one. */
function handled({ node, tree }: Subject, { definitions }: ProjectView): string | undefined {
  if (node.kind === "SetBlackboard") return tree.keys.find(({ name }) => name === propertyOf(node, "key")?.text)?.type;
  return definitions.events.find(({ name }) => name === propertyOf(node, "event")?.text)?.type;
}

/** Sorts a node's properties, set or not, into the sections of its form. */
export function fieldsOf(subject: Subject, project: ProjectView, t: Text) {
  const { node, kind, tree } = subject;
  const parent = tree.nodes.find(({ key }) => key === node.parent);
  const type = kind?.game ? undefined : handled(subject, project);
  const parameters = (kind?.parameters ?? []).map((it): ParameterView => {
    if (!type || !["value", "into"].includes(it.name)) return it;
    return { ...it, type, form: node.kind === "SendEvent" ? "value" : it.form };
  });
  const named = (form: string) => (parameters.some((it) => it.form === form) ? propertyOf(node, "tree") : undefined);
  const callee = treesByName(project.trees).get(named("tree")?.text ?? "");
  const slot = project.definitions.slots.find(({ name }) => name === named("slot")?.text);
  const bindings =
    slot?.parameters.map((it) => ({ ...it, required: false })) ??
    (callee?.params ?? []).map((key) => ({ ...parameter(key.name, key.type), default: key.default }));

  const applies = (name: string) => name !== "weight" || WEIGHING.includes(parent?.kind ?? "");
  const conditions =
    kind?.family === "root"
      ? [parameter("interval", "float", t.tickRate)]
      : CONDITIONS.filter(([name]) => applies(name) || propertyOf(node, name)).map(([name, type]) =>
          parameter(name, type, t.common[name]),
        );
  const switchedOn = project.definitions.enums.find(({ name }) => parent && name === tree.switches[parent.key]);
  const numbers: ParameterView[] =
    parent?.kind === "Switch" && !switchedOn ? [{ ...parameter("is", "int", t.numbersHelp), form: "name" }] : [];

  const placed = new Set([...parameters, ...bindings, ...conditions].map(({ name }) => name));
  if (parent?.kind === "Switch") placed.add("is");
  const others = node.properties.filter(({ name }) => !placed.has(name)).map(({ name }) => parameter(name, null));
  return { parameters, callee, slot, bindings, switchedOn, conditions: [...numbers, ...conditions], others };
}
