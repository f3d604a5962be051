import type { NodeView, ProjectView, Reply, TreeView } from "../../protocol";
import { post } from "../../state/api";
import { attempt } from "../../state/attempt";
import { inTurn, useEditor } from "../../state/store";

export type Place = { project: ProjectView; tree: TreeView; node: NodeView };

/** The newest step of the history, if typing made it, with the node as it was before that step. */
let typing: { gesture: string; revision: number; original: string } | null = null;

/** Undoes the gesture's earlier step without showing that. Gives the node as it then is. */
async function takeBack(gesture: string | undefined): Promise<string | null> {
  const { project } = useEditor.getState();
  if (!typing || typing.gesture !== gesture || typing.revision !== project?.revision) return null;
  const { revision, original } = typing;
  // If this fails, so does the edit that follows, and the store deals with that.
  const reply = await post<Reply>("/api/command", { command: "undo", revision, tree: null }).catch(() => null);
  if (!reply) return null;
  useEditor.setState({ project: { ...project, revision: reply.project.revision } });
  return original;
}

/**
 * Sets or removes a property, and gives the reason for a refusal. Changes with the same `gesture`
 * replace each other, and so undo as one.
 */
export function setProperty(place: Place, property: string, text: string | null, expr = false, gesture?: string) {
  const [tree, node] = [place.tree.name, place.node.key];
  const current = () => {
    const open = useEditor.getState().tree;
    return open?.name === tree ? JSON.stringify(open.nodes.find(({ key }) => key === node)) : undefined;
  };

  const before = inTurn(async () => (await takeBack(gesture)) ?? current());
  const refusal = attempt({ op: "set", tree, node, property, text, expr });
  return inTurn(async () => {
    const [original, now, { project }] = [await before, current(), useEditor.getState()];
    // An edit that changes nothing adds no step, and undoing then would take back an earlier one.
    const stepped = (await refusal) === null && original && now && original !== now;
    typing = stepped && gesture && project ? { gesture, revision: project.revision, original } : null;
    return refusal;
  });
}

/** Sets a property from a button or a list, which has no text to correct. A refusal goes to the page's notice. */
export function chooseProperty({ tree, node }: Place, property: string, text: string | null, expr = false) {
  void useEditor.getState().edit({ op: "set", tree: tree.name, node: node.key, property, text, expr });
}
