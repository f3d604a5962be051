import { useText } from "../i18n";
import { walkList } from "../panels/walkList";
import { Empty, Icon, IconButton } from "../widgets";
import { Attach } from "./Attach";
import { Board } from "./Board";
import { BreakpointList } from "./BreakpointList";
import { pauseOrResume, step, stepFrame, travel } from "./controls";
import { ErrorList } from "./ErrorList";
import { EventSender } from "./EventSender";
import { SourceChoice } from "./SourceChoice";
import { isAttached, isLive, send, useDebug } from "./state";
import { Steps } from "./Steps";
import { MOMENT_SECONDS, text } from "./text";
import { Timeline } from "./Timeline";

function Controls() {
  const t = useText(text);
  const debug = useDebug();
  const { status, view } = debug;
  const live = isLive(debug);
  const canStep = view !== null && (live || view.rewound);
  return (
    <div className="dock-bar">
      {live && (
        <button type="button" className="primary" title={`${t.commands.pause} (F8)`} onClick={pauseOrResume}>
          <Icon name={status?.paused ? "play" : "pause"} />
          {status?.paused ? t.resume : t.pause}
        </button>
      )}
      <button type="button" title={`${t.commands.stepOn} (F10)`} disabled={!canStep} onClick={() => void step()}>
        <Icon name="step" />
        {t.step}
      </button>
      <button type="button" title={t.commands.stepFrame} disabled={!canStep} onClick={() => void stepFrame()}>
        {t.frame}
      </button>
      <IconButton icon="earlier" label={t.commands.switchBack} onClick={() => travel("back", "switch")} />
      <IconButton icon="later" label={t.commands.switchOn} onClick={() => travel("on", "switch")} />
      <span className="dock-summary">
        <span className="row-name">
          {[
            status?.name,
            status?.selected?.name,
            ...(view?.variants.map(t.variant) ?? []),
            t.clock(view?.time ?? status?.time ?? 0),
          ]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </span>
      <SourceChoice />
      <button type="button" onClick={() => void send({ command: "detach" })}>
        {live ? t.detach : t.close}
      </button>
    </div>
  );
}

function Columns() {
  const t = useText(text);
  const view = useDebug((debug) => debug.view);
  // The present shows the record of the last frame in which anything changed.
  const changed = useDebug(({ moments }) => moments.at(-1)?.time);
  const age = view && !view.rewound ? view.time - (changed ?? view.time) : 0;
  const hasGame = useDebug(({ relay }) =>
    relay.sources.some(({ link, kind }) => link === relay.link && kind.is === "game"),
  );
  return (
    <div className="dock-columns debug-columns">
      <section aria-label={t.board}>
        <h3>{t.board}</h3>
        {view ? <Board view={view} /> : <Empty>{t.pickAgent}</Empty>}
        <EventSender />
      </section>
      <section aria-label={t.record} onKeyDown={walkList}>
        <h3>{age < MOMENT_SECONDS ? t.record : t.lastChange(t.ago(age))}</h3>
        {view && <Steps view={view} />}
      </section>
      {hasGame && (
        <section aria-label={t.breakpoints}>
          <h3>{t.breakpoints}</h3>
          <BreakpointList />
        </section>
      )}
      <ErrorList />
    </div>
  );
}

/** The dock's tab for one agent. */
export function DebugPanel() {
  if (!useDebug(isAttached)) return <Attach />;
  return (
    <>
      <Controls />
      <Timeline />
      <Columns />
    </>
  );
}
