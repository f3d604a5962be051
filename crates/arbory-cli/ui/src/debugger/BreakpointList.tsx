import { useSay, useText } from "../i18n";
import type { Breakpoint, Whom } from "../protocol";
import { Choice, Empty, IconButton, Prose, TextBox } from "../widgets";
import { changeBreakpoint, only, removeBreakpoint } from "./breakpoints";
import { goToTree } from "./calls";
import { Sentence } from "./Sentence";
import { useDebug } from "./state";
import { suggestKeys } from "./suggestKeys";
import { text } from "./text";

/** What a breakpoint waits for, such as "Escape starts". */
export function Awaited({ breakpoint: { tree, trigger } }: { breakpoint: Breakpoint }) {
  const t = useText(text);
  const programs = useDebug((debug) => debug.programs);
  if (trigger.on === "change") return <Sentence text={t.awaited.change} parts={{ it: <code>{trigger.key}</code> }} />;
  const nodes = Object.values(programs).flatMap((program) => program.nodes);
  const label = nodes.findLast((node) => node.tree === tree && node.id === trigger.node)?.label;
  const it = (
    <button type="button" className="link" onClick={() => goToTree(tree, trigger.node)}>
      {label ?? `#${trigger.node}`}
    </button>
  );
  return <Sentence text={t.awaited[trigger.on]} parts={{ it }} />;
}

/** Whether the game says that a breakpoint can pause it. */
function Readiness({ breakpoint: { id, whom } }: { breakpoint: Breakpoint }) {
  const [t, say] = [useText(text), useSay()];
  const arming = useDebug(({ armings }) => armings.find(({ breakpoint }) => breakpoint === id));
  const namesakes = whom.for === "named" ? (arming?.agents ?? 0) : 0;
  const armed = arming?.obstacle === null;
  return (
    <p className="arming" role="status" data-armed={armed}>
      {armed && (namesakes > 1 ? t.armedFor(namesakes) : t.armed)}
      {!armed && <Prose>{t.notArmed(arming?.obstacle ? say(arming.obstacle) : "…")}</Prose>}
    </p>
  );
}

function Whose({ breakpoint: { id, whom } }: { breakpoint: Breakpoint }) {
  const t = useText(text);
  const selected = useDebug(({ status }) => status?.selected);
  const keyOf = (it: Whom) => (it.for === "agent" ? it.id : it.for);
  const labelOf = (it: Whom) => (it.for === "any" ? t.anyAgent : it.for === "named" ? t.named(it.name) : it.name);
  const offered: Whom[] = [whom, ...(selected && !selected.despawned ? [only(selected)] : []), { for: "any" }];
  return (
    <Choice
      aria-label={t.whose}
      value={keyOf(whom)}
      options={offered.map(keyOf)}
      labels={Object.fromEntries(offered.map((it) => [keyOf(it), labelOf(it)]))}
      onChoose={(key) => void changeBreakpoint(id, { whom: offered.find((it) => keyOf(it) === key) ?? whom })}
    />
  );
}

function Row({ breakpoint }: { breakpoint: Breakpoint }) {
  const t = useText(text);
  const { id, condition } = breakpoint;
  const { status, view } = useDebug();
  const keys = view?.board.filter(({ scope }) => scope !== "local" && scope !== "param") ?? [];
  return (
    <li className="breakpoint" data-hit={status?.hit?.breakpoint === id || undefined}>
      <span>
        <Awaited breakpoint={breakpoint} />
      </span>
      <IconButton icon="close" label={t.removeBreakpoint} onClick={() => void removeBreakpoint(id)} />
      <div>
        <Whose breakpoint={breakpoint} />
        <TextBox
          className="code"
          aria-label={t.condition}
          placeholder={t.conditionHint}
          value={condition ?? ""}
          suggest={suggestKeys(keys)}
          onCommit={(typed) => changeBreakpoint(id, { condition: typed.trim() || null })}
        />
      </div>
      <Readiness breakpoint={breakpoint} />
    </li>
  );
}

export function BreakpointList() {
  const t = useText(text);
  const breakpoints = useDebug(({ relay }) => relay.breakpoints);
  if (breakpoints.length === 0) return <Empty>{t.noBreakpoints}</Empty>;
  return (
    <ul className="breakpoints">
      {breakpoints.map((breakpoint) => (
        <Row key={breakpoint.id} breakpoint={breakpoint} />
      ))}
    </ul>
  );
}
