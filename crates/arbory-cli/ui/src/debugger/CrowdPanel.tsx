import { inBoth, useText } from "../i18n";
import type { AlertLimits } from "../protocol";
import { useEditor } from "../state/store";
import { Empty, TextBox } from "../widgets";
import { AlertView } from "./AlertView";
import { goToTree, useGameTree } from "./calls";
import { heatOf } from "./heat";
import { isLive, isPast, useDebug } from "./state";
import { text } from "./text";
import { Tokens } from "./Tokens";

const MOST_ROWS = 200;

function Limit({ name }: { name: keyof AlertLimits }) {
  const t = useText(text);
  const limits = useDebug((debug) => debug.limits);
  const commit = (typed: string) => {
    const number = name === "switches" ? Math.round(Number(typed)) : Number(typed);
    if (number > 0 && number < 1e6) useDebug.setState({ limits: { ...limits, [name]: number } });
    else useEditor.getState().notify(inBoth(text, (t) => t.badLimit));
    return Promise.resolve();
  };
  return (
    <label className="run-setting">
      {t.limits[name]}
      <TextBox className="code" value={String(limits[name])} onCommit={commit} />
    </label>
  );
}

function Costs() {
  const t = useText(text);
  const tree = useGameTree()?.id;
  const crowd = useDebug((debug) => debug.crowd);
  const programs = useDebug((debug) => debug.programs);
  const all = heatOf(crowd, programs, tree);
  if (tree === undefined || all.length === 0) return <Empty>{t.noHeat}</Empty>;
  const times = all.map(({ micros }) => micros).sort((a, b) => b - a);
  // Rows keep the tree's order, so that they do not jump about. A large tree shows its dearest.
  const rows = all.filter(({ micros }) => micros >= (times[MOST_ROWS] ?? 0)).slice(0, MOST_ROWS);
  return (
    <table className="costs">
      <thead>
        <tr>
          {t.costs.map(([name, help]) => (
            <th key={name} title={help}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, label, agents, atLeast, calls, micros }) => (
          <tr key={id}>
            <td>
              <button type="button" className="link" onClick={() => goToTree(tree, id)}>
                {label}
              </button>
            </td>
            <td>{(atLeast ? "≥ " : "") + agents.toLocaleString()}</td>
            <td>{calls.toFixed(2)}</td>
            <td style={{ backgroundSize: `${(100 * micros) / (times[0] || 1)}% 70%` }}>{micros.toFixed(2)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The dock's tab for all the agents at once. While it shows, the canvas is a heat map. */
export function CrowdPanel() {
  const t = useText(text);
  const alerts = useDebug(({ crowd }) => crowd?.alerts);
  // The present of a running game needs no date.
  const time = useDebug((debug) => (isLive(debug) && !isPast(debug) ? undefined : debug.crowd?.time));
  const watches = useDebug((debug) => debug.watchesCrowd);
  const live = useDebug(isLive);
  return (
    <>
      {live && (
        <div className="dock-bar">
          <label className="dock-summary">
            <input type="checkbox" checked={watches} onChange={() => useDebug.setState({ watchesCrowd: !watches })} />
            {t.watchCrowd}
          </label>
          <Limit name="switches" />
          <Limit name="stuckSeconds" />
        </div>
      )}
      <div className="dock-columns">
        <section aria-label={t.troubled}>
          <h3>
            {t.troubled} {time !== undefined && <small>{t.countedAt(t.clock(time))}</small>}
          </h3>
          {alerts?.map((alert, index) => (
            <AlertView key={index} alert={alert} listsAgents />
          ))}
          {!alerts?.length && <Empty>{alerts ? t.noAlerts : t.noCensus}</Empty>}
          <Tokens />
        </section>
        <section aria-label={t.profile}>
          <Costs />
        </section>
      </div>
    </>
  );
}
