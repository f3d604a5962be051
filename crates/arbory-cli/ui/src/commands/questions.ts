import type { MouseEvent } from "react";
import { create } from "zustand";
import type { Point } from "../canvas/geometry";
import { useEditor } from "../state/store";
import type { KindUse } from "./editing";

export type Topic = KindUse | "name" | "note" | "extract" | "parent" | "command" | "shortcuts" | "menu";

/** What the user is being asked. `at` is in the scene for a draft, and on the screen for the menu. */
export const useQuestion = create<{ topic: Topic | null; at?: Point }>(() => ({ topic: null }));

export function ask(topic: Topic | null, at?: Point) {
  useQuestion.setState({ topic, at });
}

/** Answers a right click on a node, or on none. */
export function openMenu(event: MouseEvent, node: number | undefined) {
  const { selection, select } = useEditor.getState();
  event.preventDefault();
  // The keyboard's menu key points at nothing, and means the selection.
  if (event.button === 2 || event.ctrlKey) {
    if (node === undefined) select([]);
    else if (!selection.includes(node)) select([node]);
  }
  ask("menu", { x: event.clientX, y: event.clientY });
}
