import type { Edit } from "../protocol";
import { inTurn, useEditor } from "./store";

/**
 * Sends a command for a control that shows a refusal itself, in place of the page's notice. Gives the
 * reason, or null if there is nothing to correct.
 */
export async function refusalOf(send: () => Promise<boolean>): Promise<string | null> {
  const { notify } = useEditor.getState();
  // An older notice must not pass for this command's.
  void inTurn(() => notify(null));
  if (await send()) return null;
  const { notice } = useEditor.getState();
  notify(null);
  return notice;
}

/** Makes the edits as one undo step. Gives the reason for a refusal, or null when done. */
export function attempt(...edits: Edit[]): Promise<string | null> {
  return refusalOf(() => useEditor.getState().edit(...edits));
}
