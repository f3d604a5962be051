import { useState } from "react";
import { useText } from "../i18n";
import type { AgentView, BoardEntry, KeyWriter } from "../protocol";
import { TextBox } from "../widgets";
import { breakpointOn, toggleBreakpoint } from "./breakpoints";
import { nodeAt } from "./calls";
import { NodeLink } from "./Sentence";
import { attempt, isLive, isPast, useDebug } from "./state";
import { text } from "./text";
import { brief } from "./values";

/** For how long a change stays marked. */
const FRESH_SECONDS = 1;

export function Writer({ by }: { by: KeyWriter }) {
  const t = useText(text);
  return by.who === "node" ? <NodeLink at={by} /> : t.writers[by.who];
}

function Entry({ entry, view }: { entry: BoardEntry; view: AgentView }) {
  const t = useText(text);
  const { name, node, value, change } = entry;
  const live = useDebug(isLive);
  const editable = useDebug((debug) => live && !isPast(debug) && !debug.status?.selected?.despawned);
  const tree = useDebug((debug) => nodeAt(debug, node)?.tree);
  const trigger = { on: "change", key: name } as const;
  const breaks = useDebug((debug) => breakpointOn(debug, tree, trigger) !== undefined);
  // A value that keeps changing holds still while it is edited.
  const [held, setHeld] = useState<string | null>(null);
  const age = change && view.time - change.time;
  return (
    <tr data-key={name} data-changed={(age !== null && age < FRESH_SECONDS) || undefined}>
      <td>
        <button
          type="button"
          className="stop"
          title={t.breakOnChange(name)}
          aria-label={t.breakOnChange(name)}
          aria-pressed={breaks}
          disabled={!live}
          onClick={() => tree !== undefined && void toggleBreakpoint(tree, trigger)}
        />
      </td>
      <th scope="row" title={`${name}: ${entry.type}`}>
        {name} {entry.scope !== "agent" && <small>{t.scopes[entry.scope] ?? entry.scope}</small>}
      </th>
      <td onFocus={() => setHeld(brief(value))} onBlur={() => setHeld(null)}>
        <TextBox
          className="code"
          aria-label={name}
          readOnly={!editable}
          title={value}
          value={held ?? brief(value)}
          onFocus={(event) => event.currentTarget.select()}
          onCommit={(typed) => attempt({ command: "ask", request: { ask: "setKey", node, key: name, text: typed } })}
          onLeave={() => setHeld(null)}
        />
      </td>
      <td title={change ? t.was(change.from) : undefined}>
        {change && (
          <>
            <Writer by={change.by} /> {t.ago(age ?? 0)}
          </>
        )}
      </td>
    </tr>
  );
}

/** The selected agent's keys, with who last wrote each. */
export function Board({ view }: { view: AgentView }) {
  return (
    <table className="board">
      <tbody>
        {view.board.map((entry) => (
          <Entry key={`${entry.node.program} ${entry.node.index} ${entry.name}`} entry={entry} view={view} />
        ))}
      </tbody>
    </table>
  );
}
