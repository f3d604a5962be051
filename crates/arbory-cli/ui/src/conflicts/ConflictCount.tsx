import { flushSync } from "react-dom";
import { useCommand } from "../commands";
import { useText } from "../i18n";
import { useEditor } from "../state/store";
import { Icon } from "../widgets";
import { stepConflicts } from "./conflicts";
import { text } from "./text";

function goToNext() {
  flushSync(() => stepConflicts(1));
  document.querySelector<HTMLElement>(".conflict-panel")?.focus();
}

/** Counts the conflicts, and leads to each in turn. */
export function ConflictCount() {
  const t = useText(text);
  const count = useEditor(({ held, project }) => held.length + (project?.conflicts.length ?? 0));
  useCommand({ id: "conflict", keys: "Alt+C", label: t.show, run: goToNext });
  if (count === 0) return null;
  return (
    <button type="button" className="conflict-count" title={t.show} onClick={goToNext}>
      <Icon name="conflict" />
      {t.count(count)}
    </button>
  );
}
