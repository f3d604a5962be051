import type { NodeView, Slot } from "../protocol";
import type { Model } from "../state/model";
import type { Context } from "./context";

export type Relation = "child" | "after" | "before" | "draft";
export type Place = { slot: Slot; relation: Relation; anchor?: NodeView };

export function draftPlace(model: Model): Place {
  return { slot: { parent: null, index: model.tree.drafts.length }, relation: "draft" };
}

/**
 * Where a new node goes. If there is no room where it is wanted, it goes in the nearest place that
 * has some: inside a full decorator's child, after a leaf, or failing all else among the drafts.
 */
export function placeFor({ model, node: selected }: Context, wanted: Relation): Place {
  const node = selected && selected !== model.placeholder() ? selected : model.node(model.tree.root);
  if (!node || wanted === "draft") return draftPlace(model);
  const inside = (): Place | undefined => {
    const isFullRoot = node.key === model.tree.root && model.room(node) <= 0;
    const anchor = model.stackBase((isFullRoot ? model.node(node.children[0]) : node) ?? node);
    if (model.room(anchor) <= 0) return undefined;
    return { slot: { parent: anchor.key, index: anchor.children.length }, relation: "child", anchor };
  };
  const beside = (): Place | undefined => {
    const relation = wanted === "before" ? wanted : "after";
    for (const anchor of [node, ...model.ancestors(node)]) {
      const parent = model.parent(anchor);
      if (!parent || model.room(parent) <= 0) continue;
      const index = parent.children.indexOf(anchor.key) + Number(relation === "after");
      return { slot: { parent: parent.key, index }, relation, anchor: model.stackBase(anchor) };
    }
    return undefined;
  };
  return (wanted === "child" ? (inside() ?? beside()) : (beside() ?? inside())) ?? draftPlace(model);
}
