import { focusInspector } from "../panels";
import { showDock } from "../panels/state";
import { enterStage } from "../stage/enterStage";
import { treesByName } from "../state/lookup";
import { property } from "../state/model";
import { openTree } from "../state/navigation";
import { openState } from "../states/actions";
import { withContext } from "./context";

/** Goes into the selected subtree, machine, state or timeline, or the tree that a `Slot` always runs. Any other node opens its form. */
export function openNode() {
  return withContext(({ model, node }) => {
    const base = node && model.stackBase(node);
    const run = base?.kind === "Slot" ? property(base, "run") : undefined;
    const fixed = model.tree.keys.some(({ name }) => name === run) ? undefined : run?.replace(/^tree\./, "");
    const callee = base?.kind === "SubTree" ? property(base, "tree") : fixed;
    if (callee !== undefined && treesByName(model.project.trees).has(callee)) void openTree(callee);
    else if (base && model.is(base, "StateMachine")) enterStage({ is: "states", machine: base.key });
    else if (base && model.is(base, "State")) openState(model, base);
    else if (base && model.is(base, "Timeline")) showDock("tracks");
    else if (node) focusInspector();
  });
}
