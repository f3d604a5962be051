import type { ConflictView, Side } from "../protocol";
import { pauseFor } from "./queue";
import { useEditor } from "./store";

let choices: Record<string, Side> = {};
let release = () => {};

/** Holds an edit, and all that is queued behind it, until each of its conflicts has an answer. Call it in turn. */
export async function hold(conflicts: ConflictView[]): Promise<Record<string, Side>> {
  choices = {};
  useEditor.setState({ held: conflicts });
  await pauseFor(new Promise<void>((resolve) => (release = resolve)));
  return choices;
}

export function answerHeld(conflict: string, keep: Side) {
  choices[conflict] = keep;
  const held = useEditor.getState().held.filter(({ id }) => id !== conflict);
  useEditor.setState({ held });
  if (held.length === 0) release();
}
