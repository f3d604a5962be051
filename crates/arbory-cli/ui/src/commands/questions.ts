import type { MouseEvent } from "react";
import { create } from "zustand";
import type { Point } from "../canvas/geometry";
import type { Translated } from "../protocol";
import { inTurn } from "../state/queue";
import { select } from "../state/selection";
import { useEditor } from "../state/store";
import { noticeRefusal } from "../widgets";
import type { KindUse } from "./editing";

export type Topic = KindUse | "name" | "note" | "extract" | "parent" | "command" | "shortcuts" | "menu";

type Question = {
  topic: Topic | null;
  /** In the scene for a draft, and on the screen for the menu. */
  at?: Point;
  /** The last answer, if the question is being asked again. */
  refused?: { typed: string; reason: Translated };
};

/** What the user is being asked. */
export const useQuestion = create<Question>(() => ({ topic: null }));

export function ask(topic: Topic | null, at?: Point) {
  useQuestion.setState({ topic, at, refused: undefined });
}

/** Closes the popup at once, so that the focus is back before whatever comes next. */
export function dismiss() {
  document.querySelector<HTMLDialogElement>("dialog.popup")?.close();
  ask(null);
}

/** Acts on an answer, and gives the reason if it is refused. */
export type Act = () => Promise<Translated | null> | undefined;

function subject(): string {
  const { tree, selection } = useEditor.getState();
  return JSON.stringify([tree?.name, selection]);
}

/** Closes the question without waiting, so that no key is lost. If `act` is refused, asks again with what was typed. */
export async function answer(typed: string, act: Act) {
  const { topic, at } = useQuestion.getState();
  dismiss();
  const before = inTurn(subject);
  const reason = await act();
  if (reason == null) return;
  // By now the question may be about another node, or cover another question.
  const hasMovedOn = (await before) !== (await inTurn(subject)) || document.querySelector("dialog:modal");
  if (hasMovedOn) noticeRefusal(typed, reason);
  else useQuestion.setState({ topic, at, refused: { typed, reason } });
}

/** Answers a right click on a node, or on none. */
export function openMenu(event: MouseEvent, node: number | undefined) {
  const { selection } = useEditor.getState();
  event.preventDefault();
  // The keyboard's menu key points at nothing, and means the selection.
  if (event.button === 2 || event.ctrlKey) {
    if (node === undefined) select([]);
    else if (!selection.includes(node)) select([node]);
  }
  ask("menu", { x: event.clientX, y: event.clientY });
}
