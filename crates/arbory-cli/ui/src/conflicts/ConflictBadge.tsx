import { useText } from "../i18n";
import type { ConflictView } from "../protocol";
import { visitConflict } from "./conflicts";
import { text } from "./text";

/** Marks a card, and opens the panel on its conflict. */
export function ConflictBadge({ conflict }: { conflict: ConflictView }) {
  const t = useText(text);
  return (
    <button type="button" className="card-conflict nopan" tabIndex={-1} onClick={() => visitConflict(conflict)}>
      {t.badge}
    </button>
  );
}
