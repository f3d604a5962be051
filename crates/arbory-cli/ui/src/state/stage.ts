import { create } from "zustand";
import type { NodeView } from "../protocol";
import { modelOf, type Model } from "./model";
import { useEditor } from "./store";

/** How the middle of the page shows the open tree. */
export type Stage = { is: "tree" } | { is: "states"; machine: number } | { is: "variants" };

/** By tree. */
const useChoices = create(() => ({ byTree: new Map<string, Stage>() }));

export function showStage(stage: Stage, tree = useEditor.getState().tree?.name ?? "") {
  useChoices.setState(({ byTree }) => ({ byTree: new Map(byTree).set(tree, stage) }));
}

/** Until the user chooses, a tree that is all one machine shows as its graph. */
function usualStage(model: Model): Stage {
  const top = model.node(model.node(model.tree.root)?.children[0]);
  const base = top && model.stackBase(top);
  return base && model.is(base, "StateMachine") ? { is: "states", machine: base.key } : { is: "tree" };
}

function stageOf(model: Model, chosen: Stage | undefined): Stage {
  if (model.isVariant) return { is: "variants" };
  const isGone = chosen?.is === "states" && !model.is(model.node(chosen.machine), "StateMachine");
  return chosen && !isGone ? chosen : usualStage(model);
}

export function useStage(model: Model): Stage {
  return stageOf(
    model,
    useChoices(({ byTree }) => byTree.get(model.tree.name)),
  );
}

export function currentStage(model: Model): Stage {
  return stageOf(model, useChoices.getState().byTree.get(model.tree.name));
}

/** The machine whose graph has a node: the machine itself, one of its states or one of its transitions. */
export function machineShowing(model: Model, node: NodeView | undefined): NodeView | undefined {
  const isPart = ["StateMachine", "State", "Go"].some((kind) => model.is(node, kind));
  return isPart ? model.nearest(node, "StateMachine") : undefined;
}

useEditor.subscribe((editor, before) => {
  const model = modelOf(editor);
  if (!model) return;
  const stage = currentStage(model);
  // The stage is settled as a tree opens, so that no edit changes it.
  if (editor.tree?.name !== before.tree?.name) showStage(stage);
  if (!editor.reveal || editor.reveal === before.reveal || stage.is === "tree") return;
  const machine = stage.is === "states" ? machineShowing(model, model.node(editor.reveal.node)) : undefined;
  showStage(machine ? { is: "states", machine: machine.key } : { is: "tree" });
});
