import type { NodeView } from "../protocol";
import { folded, setFolded } from "../state/folds";
import type { Model } from "../state/model";
import { select, selectInTurn } from "../state/selection";
import { useEditor } from "../state/store";
import { keysOf, withContext } from "./context";

export type Direction = "up" | "down" | "left" | "right";

/** Selects a node, and brings it into view. A task in the queue does so with `selectInTurn`. */
export function goTo(node: number, alongWith: number[] = [], choose = select) {
  choose([...alongWith.filter((key) => key !== node), node]);
  useEditor.setState({ reveal: { node } });
}

function sibling(model: Model, node: NodeView, offset: number): NodeView | undefined {
  const siblings = model.siblings(node);
  return model.node(siblings[siblings.indexOf(node.key) + offset]);
}

/** The node that lies that way on the canvas. */
function neighbour(model: Model, node: NodeView, direction: Direction): NodeView | undefined {
  switch (direction) {
    case "left":
      return model.parent(model.stackTop(node));
    case "right":
      return model.node(model.stackBase(node).children[0]);
    case "up": {
      const previous = sibling(model, node, -1);
      return previous ? model.stackBase(previous) : model.parent(node);
    }
    case "down":
      return (
        model.decorated(node) ?? [node, ...model.ancestors(node)].map((each) => sibling(model, each, 1)).find(Boolean)
      );
  }
}

export function step(direction: Direction) {
  return withContext(({ model, node }) => {
    const next = node ? neighbour(model, node, direction) : model.tops[0];
    if (next) goTo(next.key, [], selectInTurn);
  });
}

/** Takes in the next sibling, or lets go of the last one when turning back. */
export function extend(offset: -1 | 1) {
  return withContext(({ model, node, selected }) => {
    const next = node && sibling(model, model.stackTop(node), offset);
    if (!next) return;
    const shrinking = selected.some((each) => model.stackTop(each) === next);
    goTo(next.key, keysOf(shrinking ? selected.filter((each) => each !== node) : selected), selectInTurn);
  });
}

export function selectRoot() {
  return withContext(({ model }) => model.tops[0] && goTo(model.tops[0].key, [], selectInTurn));
}

export function selectAll() {
  return withContext(({ model }) => {
    const shown = model.branches(model.tops, ({ key }) => !folded().has(key));
    selectInTurn(keysOf(shown));
  });
}

export function selectNone() {
  return withContext(() => selectInTurn([]));
}

export function toggleFolds() {
  return withContext(({ model, selected }) => {
    const keys = keysOf(selected.map((node) => model.stackBase(node)).filter((node) => node.children.length > 0));
    setFolded(keys, !keys.every((key) => folded().has(key)));
  });
}

/** Opens every fold, or if there is none folds the branches of the topmost composite. */
export function toggleAllFolds() {
  return withContext(({ model }) => {
    if (model.all([...folded()]).length > 0) return setFolded([...folded()], false);
    const below = (nodes: NodeView[]) => nodes.flatMap((node) => model.all(model.stackBase(node).children));
    const branches = below(below(model.tops)).map((node) => model.stackBase(node));
    setFolded(keysOf(branches.filter((node) => node.children.length > 0)), true);
  });
}
