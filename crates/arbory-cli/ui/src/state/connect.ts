import type { DebugNews } from "../protocol";
import { persist } from "./persist";
import { inTurn, unansweredCommands, whilePaused } from "./queue";
import { useEditor } from "./store";
import { followStream } from "./stream";
import { fetchView, refresh, shownBasis } from "./view";

function catchUp(revision?: number) {
  const task = () => (revision === useEditor.getState().project?.revision ? undefined : refresh());
  whilePaused(task);
  void inTurn(task);
}

/** Waits outside the queue, so that edits made meanwhile are planned on the tree that the user saw. */
async function recover(): Promise<boolean> {
  await persist(() => fetchView(null, shownBasis().revision));
  catchUp();
  return useEditor.getState().connection !== "refused";
}

/** Loads the project, and follows it and the debugger from then on. */
export function connect(hear: (news: DebugNews) => void) {
  void inTurn(refresh).then(() => followStream({ revision: catchUp, debug: hear, recover }));
  // Only the server keeps edits, so those that it has not yet taken would go with the tab.
  addEventListener("beforeunload", (event) => {
    if (unansweredCommands() > 0) event.preventDefault();
  });
}
