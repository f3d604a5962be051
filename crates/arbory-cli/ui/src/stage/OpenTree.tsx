import { Canvas } from "../canvas/Canvas";
import { useCommands } from "../commands";
import { useText } from "../i18n";
import { parentNames } from "../state/lookup";
import type { Model } from "../state/model";
import { select } from "../state/selection";
import { useStage, type Stage } from "../state/stage";
import { useEditor } from "../state/store";
import { StateGraph } from "../states/StateGraph";
import { Variants } from "../variants/Variants";
import { enterStage } from "./enterStage";
import "./stage.css";
import { text } from "./text";

/** The open tree as nodes, as a graph of states or as a table of variants, and the buttons that choose. */
export function OpenTree({ model }: { model: Model }) {
  const t = useText(text);
  const stage = useStage(model);
  const { tree, project } = model;
  const firstMachine = tree.nodes.find((node) => model.is(node, "StateMachine"));
  const hasVariants = tree.keys.some(({ scope }) => scope === "const") || parentNames(project.trees).has(tree.name);

  const show: Record<Stage["is"], () => void> = {
    tree: () => enterStage({ is: "tree" }),
    states() {
      const machine = model.nearest(model.node(useEditor.getState().selection.at(-1)), "StateMachine") ?? firstMachine;
      if (machine) enterStage({ is: "states", machine: machine.key });
    },
    variants() {
      // Nothing stays selected out of sight, where a stray key could change it unseen.
      select([]);
      enterStage({ is: "variants" });
    },
  };
  useCommands([
    {
      id: "showGraph",
      keys: "Shift+G",
      group: "view",
      label: t.toggleGraph,
      run: stage.is === "tree" ? show.states : show.tree,
    },
    { id: "showVariants", keys: "Alt+V", label: t.showVariants, run: show.variants },
  ]);

  const offered = { tree: true, states: firstMachine, variants: hasVariants || stage.is === "variants" };
  const choices = (["tree", "states", "variants"] as const).filter((is) => offered[is]);
  return (
    <>
      {stage.is === "tree" && <Canvas />}
      {stage.is === "states" && <StateGraph machine={stage.machine} />}
      {stage.is === "variants" && <Variants model={model} />}
      {choices.length > 1 && !model.isVariant && (
        <div className="stage-choice floating" role="group" aria-label={t.stage}>
          {choices.map((is) => (
            <button key={is} type="button" aria-pressed={is === stage.is} onClick={show[is]}>
              {t.stages[is]}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
