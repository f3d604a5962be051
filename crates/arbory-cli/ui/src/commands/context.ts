import type { Edit, NodeView, Reply, Translated } from "../protocol";
import { modelOf, type Model } from "../state/model";
import { inTurn } from "../state/queue";
import { selectionInTurn } from "../state/selection";
import { refusalIn, reported, submit, type Outcome } from "../state/send";
import { useEditor } from "../state/store";
import type { Basis } from "../state/view";

/** What a command acts on. */
export type Context = {
  model: Model;
  tree: string;
  selected: NodeView[];
  /** The node that was selected last. */
  node: NodeView | undefined;
};

export function context(selection = selectionInTurn()): Context | null {
  const model = modelOf(useEditor.getState());
  if (!model) return null;
  const selected = model.all(selection);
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

type Plan = (context: Context) => Edit[] | undefined;
/** `reveal` brings the selection into view afterwards. */
type Options = { reveal?: boolean; basis?: Basis };

async function submitPlan(plan: Plan, { reveal = false, basis }: Options = {}): Promise<Outcome> {
  const outcome = await submit(() => {
    const now = context();
    const edits = now && plan(now);
    return now && edits?.length ? { command: "edit", edits: [...edits, ...displaced(now, edits)] } : null;
  }, basis);
  const node = useEditor.getState().selection.at(-1);
  if (outcome && !refusalIn(outcome) && reveal && node !== undefined) useEditor.setState({ reveal: { node } });
  return outcome;
}

/** Makes the edits that `plan` gives, if any, as one undo step. A refusal goes to the page's notice. */
export function change(plan: Plan, options?: Options): Promise<Reply | null> {
  return submitPlan(plan, options).then(reported);
}

/** Like `change`, for a control that shows a refusal itself. */
export function attemptChange(plan: Plan, options?: Options): Promise<Translated | null> {
  return submitPlan(plan, options).then(refusalIn);
}

export function keysOf(nodes: NodeView[]): number[] {
  return nodes.map((node) => node.key);
}

/** The selected branches, each with the decorators that are stacked on it. */
export function selectedCards({ model, selected }: Context): NodeView[] {
  return model.outermost(selected.map((node) => model.stackTop(node)));
}

/** The selected nodes without the root, unless it is alone, so that the server can say why it stays. */
export function selectedNodes({ model, selected }: Context): NodeView[] {
  return selected.length > 1 ? selected.filter(({ key }) => key !== model.tree.root) : selected;
}

/** What to wrap or extract. One row of a stack can be taken by itself, but several cards go whole. */
export function selectedBranches(now: Context): NodeView[] {
  return now.selected.length > 1 ? selectedCards(now) : now.selected;
}
