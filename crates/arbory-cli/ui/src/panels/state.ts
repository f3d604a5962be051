import { flushSync } from "react-dom";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { Edit, KindView, NodeView } from "../protocol";
import type { Basis } from "../state/view";

export type InspectorTab = "why" | "node" | "blackboard";
export type DockTab = "problems" | "try" | "tests" | "tracks" | "debug" | "crowd";

export type DefinitionSort = "enum" | "event" | "slot";

export type KeyEdit = Extract<Edit, { op: "setKey" }>;

export type OpenDialog =
  | { is: "createTrees"; fits?: string }
  | { is: DefinitionSort; name?: string }
  | { is: "renameTree" | "duplicateTree" | "createVariant" | "deleteTree"; tree: string }
  | { is: "declare"; like?: NodeView; declared?: KindView }
  | { is: "renameKey"; edit: KeyEdit; basis: Basis }
  | { is: "saveRun" | "exportFolder" }
  | { is: "file"; path: string };

type Panels = {
  inspector: InspectorTab;
  dock: DockTab;
  dockFolded: boolean;
  dialog: OpenDialog | null;
  /** The test that a search has led to. */
  test: { file: string; name: string } | null;
};

/** Which panels and dialogs are showing. The dock comes back as it was when the tab is reloaded. */
export const usePanels = create<Panels>()(
  persist((): Panels => ({ inspector: "node", dock: "problems", dockFolded: false, dialog: null, test: null }), {
    name: "arbory-panels",
    storage: createJSONStorage(() => sessionStorage),
    // The crowd has no tab until a game is attached.
    partialize: ({ dock, dockFolded }) => ({ dock: dock === "crowd" ? "debug" : dock, dockFolded }),
  }),
);

export function showDialog(dialog: OpenDialog | null) {
  usePanels.setState({ dialog });
}

export function closeDialog() {
  showDialog(null);
}

export function showDock(dock: DockTab) {
  usePanels.setState({ dock, dockFolded: false });
}

export function showTest(file: string, name: string) {
  usePanels.setState({ test: { file, name } });
  showDock("tests");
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
