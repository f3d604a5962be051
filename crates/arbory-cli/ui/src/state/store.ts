import { create } from "zustand";
import type { ConflictView, ImportView, ProjectView, Translated, TreeView } from "../protocol";

type Editor = {
  project: ProjectView | null;
  /** The project's folder. */
  folder: string;
  offersSample: boolean;
  tree: TreeView | null;
  /** Keys of the selected nodes. The last is the one that single-node commands act on. */
  selection: number[];
  connection: "live" | "lost" | "refused";
  /** Why the last edit was refused. */
  notice: Translated | null;
  /** The unanswered conflicts of the edit that is being held. */
  held: ConflictView[];
  /** What came of this tab's last import. */
  imported: ImportView | null;
  /** Run statuses, or "uncovered", by node key. */
  marks: Record<number, string>;
  /** The places that going back returns to, latest last. */
  trail: { tree: string; selection: number[] }[];
  /** The node to bring into view. Each request is a new object, so asking twice works. */
  reveal: { node: number } | null;
  /** How many tasks are queued or under way. */
  pending: number;
  setMarks(marks: Record<number, string>): void;
  notify(notice: Translated | null): void;
};

/** What the page shows of the project. */
export const useEditor = create<Editor>((set) => ({
  project: null,
  folder: "",
  offersSample: false,
  tree: null,
  selection: [],
  connection: "live",
  notice: null,
  held: [],
  imported: null,
  marks: {},
  trail: [],
  reveal: null,
  pending: 0,
  setMarks: (marks) => set({ marks }),
  notify: (notice) => set({ notice }),
}));
