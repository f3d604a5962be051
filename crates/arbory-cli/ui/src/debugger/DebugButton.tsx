import { useText } from "../i18n";
import { showDebugger } from "./Debugger";
import { useDebug, type Debug } from "./state";
import { text } from "./text";

const COLOURS = {
  noGame: "none",
  found: "fresh",
  live: "running",
  paused: "stale",
  stalled: "blocked",
  lost: "blocked",
  recording: "running",
  cutRecording: "running",
};

function standing({ status, relay }: Debug): keyof typeof COLOURS {
  if (!status) return relay.games.length > 0 ? "found" : "noGame";
  if (status.stalled) return "stalled";
  return status.link === "live" && status.paused ? "paused" : status.link;
}

/** The way into the debugger, which also says whether there is a game, and whether it has errors. */
export function DebugButton() {
  const t = useText(text);
  const now = useDebug(standing);
  const errors = useDebug(({ errors }) => (errors.at(-1)?.number ?? -1) + 1);
  return (
    <button type="button" onClick={showDebugger}>
      {t.debug}{" "}
      <span className="state" data-state={COLOURS[now]}>
        {t.standing[now]}
      </span>
      {errors > 0 && (
        <span className="state error-count" data-state="blocked">
          {t.errorCount(errors)}
        </span>
      )}
    </button>
  );
}
