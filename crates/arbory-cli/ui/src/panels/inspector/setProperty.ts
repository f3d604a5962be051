import type { Edit, NodeView, ProjectView, TreeView } from "../../protocol";
import { edit } from "../../state/send";

export type Place = { project: ProjectView; tree: TreeView; node: NodeView };

/** The edit that sets a property, or without `text` removes it. */
export function setting({ tree, node }: Place, property: string, text: string | null, expr = false): Edit {
  return { op: "set", tree: tree.name, node: node.key, property, text, expr };
}

/** Sets a property from a button or a list, which has no text to correct. A refusal goes to the page's notice. */
export function chooseProperty(place: Place, property: string, text: string | null, expr = false) {
  void edit(setting(place, property, text, expr));
}
