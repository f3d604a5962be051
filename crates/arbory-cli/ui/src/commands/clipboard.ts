import { useEffect } from "react";
import type { Edit } from "../protocol";
import { post, reasonOf } from "../state/api";
import { useEditor } from "../state/store";
import { change, keysOf, selectedCards, withContext, type Context } from "./context";
import { remove } from "./editing";
import { treeHasKeys } from "./focus";
import { isTyping } from "./keyboard";
import { usePasted } from "./MissingKeys";
import { placeFor } from "./placing";

/** The last text copied here, for as long as the system's clipboard is not known to hold it. */
let unshared: Promise<string | null> | null = null;
let lastCopied: string | null = null;

/** Copies the selected cards and their branches as the text that they have in their file, and says whether it did. */
export async function copy(): Promise<boolean> {
  const copying = withContext(async (now) => {
    const [tree, nodes] = [now.tree, keysOf(selectedCards(now))];
    try {
      return nodes.length > 0 ? (await post<{ text: string }>("/api/copy", { tree, nodes })).text : null;
    } catch (error) {
      return useEditor.getState().notify(reasonOf(error));
    }
  }).then((text) => (typeof text === "string" ? (lastCopied = text) : null));
  unshared = copying;
  const text = await copying;
  const shared = () => {
    if (unshared === copying) unshared = null;
  };
  // A browser may refuse, and then the copy still works within this tab.
  if (text === null) shared();
  else navigator.clipboard.writeText(text).then(shared, () => undefined);
  return text !== null;
}

export async function cut() {
  const before = useEditor.getState().selection;
  const copied = await copy();
  // If the selection has moved on meanwhile, it is no longer what was copied.
  if (copied && useEditor.getState().selection === before) await remove({ keepsTransitions: true });
}

/** Pastes `offered`, or without it whatever the clipboard holds. */
export async function paste(offered?: string) {
  const text = (await unshared) ?? offered ?? (await navigator.clipboard.readText().catch(() => lastCopied));
  if (!text) return;
  const plan = (now: Context): Edit[] => [{ op: "paste", tree: now.tree, at: placeFor(now, "child").slot, text }];
  const reply = await change(plan, { reveal: true });
  if (reply?.tree) usePasted.setState({ tree: reply.tree.name, nodes: reply.select, keys: reply.missingKeys, text });
}

/** Answers the browser's own cut, copy and paste, except where they are meant for text or for another panel. */
export function useClipboard() {
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "copy" | "cut" | "paste", act: (event: ClipboardEvent) => unknown) => {
      const listener = (event: ClipboardEvent) => {
        const focus = document.activeElement;
        const onNodes = focus?.closest(".canvas, .outline");
        if (!treeHasKeys() || isTyping(focus) || (!onNodes && getSelection()?.toString())) return;
        event.preventDefault();
        act(event);
      };
      document.addEventListener(type, listener, { signal: listening.signal });
    };
    on("copy", copy);
    on("cut", cut);
    on("paste", (event) => paste(event.clipboardData?.getData("text/plain")));
    // Something newer may be copied elsewhere while the user is away.
    addEventListener("blur", () => (unshared = null), { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
