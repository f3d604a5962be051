import { flushSync } from "react-dom";
import { create } from "zustand";
import type { KindView, NodeView } from "../protocol";

export type InspectorTab = "why" | "node" | "blackboard";
export type DockTab = "problems" | "try" | "tests" | "debug" | "crowd";

export type DefinitionSort = "enum" | "event" | "slot";

export type OpenDialog =
  | { is: "createTrees"; fits?: string }
  | { is: DefinitionSort; name?: string }
  | { is: "renameTree" | "duplicateTree" | "deleteTree"; tree: string }
  | { is: "declare"; like?: NodeView; declared?: KindView }
  | { is: "saveRun" }
  | { is: "file"; path: string };

type Panels = {
  inspector: InspectorTab;
  dock: DockTab;
  dockFolded: boolean;
  dialog: OpenDialog | null;
};

/** Which panels and dialogs are showing. */
export const usePanels = create<Panels>(() => ({
  inspector: "node",
  dock: "problems",
  dockFolded: false,
  dialog: null,
}));

export function showDialog(dialog: OpenDialog | null) {
  usePanels.setState({ dialog });
}

export function closeDialog() {
  showDialog(null);
}

export function showDock(dock: DockTab) {
  usePanels.setState({ dock, dockFolded: false });
}

export function showInspector(inspector: InspectorTab) {
  usePanels.setState({ inspector });
}

/** Puts the caret in one of the selected node's fields: by default, the first of its values. */
export function focusInspector(property?: string) {
  flushSync(() => {
    showInspector("node");
  });
  const fields = [...document.querySelectorAll<HTMLElement>(".inspector [data-property]")];
  const wanted = (name?: string) => (property === undefined ? name !== "name" && name !== "note" : name === property);
  const field = fields.find(({ dataset }) => wanted(dataset.property));
  field?.focus();
  if (field instanceof HTMLTextAreaElement) field.select();
}
