import { useEffect, useState, type ReactNode } from "react";
import { useText } from "../i18n";
import { save } from "../panels/bar/writing";
import { useEditor } from "../state/store";
import { GameButtons } from "./Attach";
import { Awaited } from "./BreakpointList";
import { useGameTree } from "./calls";
import { pauseOrResume, seek } from "./controls";
import { Sentence } from "./Sentence";
import { isLive, isPast, send, useDebug } from "./state";
import { MOMENT_SECONDS, text } from "./text";

const RELOADED_MS = 4000;
const RESTARTED_MS = 20_000;

function Banner({ tone, children, action }: { tone: string; children: ReactNode; action?: [string, () => unknown] }) {
  return (
    <div className="floating" role="status" data-status={tone}>
      <span>{children}</span>
      {action && (
        <button type="button" onClick={() => void action[1]()}>
          {action[0]}
        </button>
      )}
    </div>
  );
}

/** Saving sends what has changed. With nothing to save, the game was started on other trees. */
async function sendTrees() {
  const editor = useEditor.getState();
  if (editor.project?.files.some(({ dirty }) => dirty)) await save();
  else await send({ command: "reload" });
}

function TreeBanner() {
  const t = useText(text).banners;
  const standing = useGameTree()?.standing;
  const live = useDebug((debug) => isLive(debug) && !debug.view?.rewound);
  const reloaded = useDebug((debug) => debug.reloaded);
  const unsaved = useEditor(({ project }) => project?.files.some(({ dirty }) => dirty));
  useEffect(() => {
    if (!reloaded) return;
    const timer = setTimeout(() => useDebug.setState({ reloaded: null }), RELOADED_MS);
    return () => clearTimeout(timer);
  }, [reloaded]);

  if (standing === "carried") return <Banner tone="closed">{t.carried}</Banner>;
  if (standing === "broken" && live) return <Banner tone="failure">{t.broken}</Banner>;
  if (standing === "differs" || standing === "broken") {
    return (
      <Banner tone="uncovered" action={live ? [unsaved ? t.saveAndSend : t.send, sendTrees] : undefined}>
        {t.differs}
      </Banner>
    );
  }
  return reloaded && <Banner tone="success">{t.reloaded(reloaded.trees)}</Banner>;
}

/** Leads back to the game, or for a while after a restart to the run before. */
function SourceBanner() {
  const t = useText(text).banners;
  const { link, sources } = useDebug(({ relay }) => relay);
  const [dismissed, dismiss] = useState<string | null>(null);
  const game = sources.find(({ kind }) => kind.is === "game");
  const earlier = sources.find(({ kind }) => kind.is === "earlierRun");
  const show = (link: string) => () => send({ command: "show", link });
  const isShown = game?.link === link;
  useEffect(() => {
    if (!isShown) return;
    const timer = setTimeout(() => dismiss(link), RESTARTED_MS);
    return () => clearTimeout(timer);
  }, [isShown, link]);

  if (game?.kind.is !== "game" || !game.kind.live) return null;
  if (!isShown) {
    return (
      <Banner tone="running" action={[t.toGame, show(game.link)]}>
        {t.stillAttached}
      </Banner>
    );
  }
  if (!earlier || dismissed === link) return null;
  return (
    <Banner tone="running" action={[t.toEarlierRun, show(earlier.link)]}>
      {t.restarted}
    </Banner>
  );
}

/** Says when what is known of the selected agent stops short of the present. */
function AgentBanner() {
  const t = useText(text);
  const { status, view, until } = useDebug();
  if (!status || !view || view.rewound) return null;
  if (status.selected?.despawned) return <Banner tone="closed">{t.banners.despawned(t.clock(until))}</Banner>;
  const isOld = status.link !== "live" && status.time - until > MOMENT_SECONDS;
  return isOld && <Banner tone="closed">{t.banners.unwatchedSince(t.clock(until))}</Banner>;
}

/** Says over the canvas when it does not show a game's present. */
export function Banners() {
  const t = useText(text);
  const debug = useDebug();
  const { status, view, relay } = debug;
  if (!status) return null;
  const hit = relay.breakpoints.find(({ id }) => id === status.hit?.breakpoint);
  const isPaused = status.link === "live" && status.paused;
  const isEarlierRun = relay.sources.some(({ link, kind }) => link === relay.link && kind.is === "earlierRun");
  return (
    <div className="debug-banners">
      <SourceBanner />
      {isEarlierRun && <Banner tone="closed">{t.banners.earlierRun}</Banner>}
      {status.stalled && <Banner tone="failure">{status.paused ? t.banners.silent : t.banners.stalled}</Banner>}
      {status.link === "lost" && !isEarlierRun && (
        <Banner tone="failure">
          {t.banners.lost} <GameButtons />
        </Banner>
      )}
      {status.link === "cutRecording" && <Banner tone="uncovered">{t.banners.cut}</Banner>}
      {isPaused && (
        <Banner tone="failure" action={[t.resume, pauseOrResume]}>
          {hit ? <Sentence text={t.banners.hit} parts={{ it: <Awaited breakpoint={hit} /> }} /> : t.banners.paused}
        </Banner>
      )}
      {view && isPast(debug) && (
        <Banner tone="running" action={[status.link === "live" ? t.toPresent : t.toEnd, () => seek()]}>
          {t.banners.rewound(t.clock(view.time))}
        </Banner>
      )}
      <AgentBanner />
      <TreeBanner />
    </div>
  );
}
