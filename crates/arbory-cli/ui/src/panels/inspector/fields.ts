import type { KindView, NodeView, ParameterView, ProjectView } from "../../protocol";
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
  return CONDITIONS.some(([name]) => name === property);
}

export function propertyOf(node: NodeView, name: string) {
  return node.properties.find((property) => property.name === name);
}

type Subject = { node: NodeView; kind: KindView | undefined; parent: NodeView | undefined };

/** Sorts a node's properties, set or not, into the sections of its form. */
export function fieldsOf({ node, kind, parent }: Subject, project: ProjectView, t: Text) {
  const parameters = kind?.parameters ?? [];
  const call = parameters.find(({ form }) => form === "tree");
  const callee = call && project.trees.find(({ name }) => name === propertyOf(node, call.name)?.text);
  const bindings = (callee?.params ?? []).map((key) => ({ ...parameter(key.name, key.type), default: key.default }));

  const applies = (name: string) => name !== "weight" || WEIGHING.includes(parent?.kind ?? "");
  const conditions =
    kind?.family === "root"
      ? [parameter("interval", "float", t.tickRate)]
      : CONDITIONS.filter(([name]) => applies(name) || propertyOf(node, name)).map(([name, type]) =>
          parameter(name, type, t.common[name]),
        );

  const placed = new Set([...parameters, ...bindings, ...conditions].map(({ name }) => name));
  const others = node.properties.filter(({ name }) => !placed.has(name)).map(({ name }) => parameter(name, null));
  return { parameters, callee, bindings, conditions, others };
}
