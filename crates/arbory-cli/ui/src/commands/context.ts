import type { Edit, NodeView } from "../protocol";
import { modelOf, type Model } from "../state/model";
import { inTurn, useEditor } from "../state/store";

/** What a command acts on. */
export type Context = {
  model: Model;
  tree: string;
  selected: NodeView[];
  /** The node that was selected last. */
  node: NodeView | undefined;
};

export function context(): Context | null {
  const editor = useEditor.getState();
  const model = modelOf(editor);
  if (!model) return null;
  const selected = model.all(editor.selection);
  return { model, tree: model.tree.name, selected, node: selected.at(-1) };
}

/** Acts on the selection as it will be once earlier commands have been answered. */
export function withContext(act: (context: Context) => unknown): Promise<unknown> {
  return inTurn(() => {
    const now = context();
    return now && act(now);
  });
}

/** Removes a new tree's placeholder if `edits` put something in its place. */
function displaced({ model, tree }: Context, edits: Edit[]): Edit[] {
  const placeholder = model.placeholder();
  const fills = (edit: Edit) => {
    if (edit.op === "move") return edit.to.parent === model.tree.root;
    return (edit.op === "add" || edit.op === "paste") && edit.at.parent === model.tree.root;
  };
  return placeholder && edits.some(fills) ? [{ op: "delete", tree, nodes: [placeholder.key] }] : [];
}

/** Makes the edits that `plan` gives, if any, as one undo step. `reveal` then brings the selection into view. */
export async function change(plan: (context: Context) => Edit[] | undefined, { reveal = false } = {}) {
  const accepted = await useEditor.getState().send(() => {
    const now = context();
    const edits = now && plan(now);
    return now && edits?.length ? { command: "edit", edits: [...edits, ...displaced(now, edits)] } : null;
  });
  const node = useEditor.getState().selection.at(-1);
  if (accepted && reveal && node !== undefined) useEditor.setState({ reveal: { node } });
  return accepted;
}

export function keysOf(nodes: NodeView[]): number[] {
  return nodes.map((node) => node.key);
}

/** The selected branches, each with the decorators that are stacked on it. */
export function selectedCards({ model, selected }: Context): NodeView[] {
  return model.outermost(selected.map((node) => model.stackTop(node)));
}
