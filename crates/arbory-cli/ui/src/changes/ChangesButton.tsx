import { useCommand } from "../commands";
import { useText } from "../i18n";
import { toggleChanges, useChangesToggle, useDifferences, useFollowChanges, useMayHaveGit } from "./changes";
import "./changes.css";
import { spell } from "./differences";
import { text } from "./text";

const SHORTCUT = "G";

/** Turns the marks for changes on and off, and counts them. A project without Git has no need of it. */
export function ChangesButton() {
  const t = useText(text);
  const isOn = useChangesToggle((toggle) => toggle.isOn);
  const all = useDifferences();
  useFollowChanges();
  useCommand({ id: "changes", keys: SHORTCUT, group: "view", label: t.toggle, run: toggleChanges });
  if (!useMayHaveGit()) return null;
  const lines = all?.ofTree.map((it) => spell(it, t)) ?? [];
  return (
    <div className="floating">
      <button
        type="button"
        className="changes-button"
        aria-pressed={isOn}
        title={[`${t.toggle} (${SHORTCUT})`, ...lines].join("\n")}
        onClick={toggleChanges}
      >
        {t.button} {all && <small>{all.isNew ? t.newTree : all.ofNodes.size + all.ofTree.length}</small>}
      </button>
    </div>
  );
}
