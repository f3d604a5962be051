import { fit } from "../canvas/camera";
import { around } from "../canvas/geometry";
import { currentScene } from "../canvas/scene";
import { change } from "../commands/context";
import { editProperty, NEW_NODE } from "../commands/editing";
import type { Edit, NodeView } from "../protocol";
import { enterStage } from "../stage/enterStage";
import { setFolded } from "../state/folds";
import { property, type Model } from "../state/model";
import { currentStage } from "../state/stage";
import { bodyOf, statesOf } from "./graph";

function adding(model: Model, parent: number, kind: string): Edit {
  const index = model.node(parent)?.children.length ?? 0;
  return { op: "add", tree: model.tree.name, at: { parent, index }, kind };
}

function aiming(model: Model, go: number, state: NodeView): Edit {
  return {
    op: "set",
    tree: model.tree.name,
    node: go,
    property: "state",
    text: property(state, "state") ?? null,
    expr: false,
  };
}

/** Adds a state, and asks for its name. */
export function addState(machine: NodeView) {
  void change(({ model }) => [adding(model, machine.key, "State")]);
  editProperty("state");
}

/** Adds a transition from a state or from the whole machine, and asks for its condition. */
export function addTransition(from: NodeView, to: NodeView) {
  void change(({ model }) => [adding(model, from.key, "Go"), aiming(model, NEW_NODE, to)]);
  editProperty("when");
}

export function redirect(go: NodeView, to: NodeView) {
  return change(({ model }) => [aiming(model, go.key, to)]);
}

/** Makes the selected state the one that its machine starts in. */
export function startHere() {
  return change(({ model, tree, node }) =>
    node && model.is(node, "State")
      ? [{ op: "move", tree, nodes: [node.key], to: { parent: node.parent, index: 0 } }]
      : undefined,
  );
}

/** Goes into a state: to the graph of the machine that is its body, or else to its branch, with the other states folded. */
export function openState(model: Model, state: NodeView) {
  const [body, machine] = [bodyOf(model, state), model.parent(state)];
  const inner = body && model.stackBase(body);
  if (inner && model.is(inner, "StateMachine") && currentStage(model).is === "states") {
    return enterStage({ is: "states", machine: inner.key });
  }
  const others = (machine ? statesOf(model, machine) : []).filter((it) => it !== state && it.children.length > 0);
  setFolded(
    others.map(({ key }) => key),
    true,
  );
  setFolded([state.key], false);
  enterStage({ is: "tree" });
  const cardOf = currentScene()?.cardOf;
  fit(around(model.branches([state]).flatMap(({ key }) => cardOf?.get(key) ?? [])));
}
