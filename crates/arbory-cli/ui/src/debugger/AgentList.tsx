import { useEffect, useState } from "react";
import { useText } from "../i18n";
import { walkList } from "../panels/walkList";
import type { AgentState } from "../protocol";
import { Choice, Empty } from "../widgets";
import { ask, askQuietly, isAttached, isPast, useDebug, type Debug } from "./state";
import { text } from "./text";

const REFRESH_MS = 700;

const STATES: Record<string, AgentState | null> = {
  all: null,
  flapping: { state: "troubled", kind: "flapping" },
  stuck: { state: "troubled", kind: "stuck" },
  idle: { state: "idle" },
};

function want(change: Partial<Debug["wanted"]>) {
  useDebug.setState(({ wanted }) => ({ wanted: { ...wanted, from: 0, ...change } }));
}

function nameOf(among: AgentState | null): string {
  return among?.state === "troubled" ? among.kind : (among?.state ?? "all");
}

function StateChoice({ among }: { among: AgentState | null }) {
  const t = useText(text);
  return (
    <Choice
      aria-label={t.whichAgents}
      value={nameOf(among)}
      options={Object.keys(STATES)}
      labels={t.agentStates}
      onChoose={(name) => want({ among: STATES[name] ?? null })}
    />
  );
}

function List() {
  const t = useText(text);
  const { search, among, from } = useDebug(({ wanted }) => wanted);
  const link = useDebug(({ relay }) => relay.link);
  const count = useDebug(({ status }) => status?.agents);
  const selected = useDebug(({ status }) => status?.selected?.id);
  const isCounted = useDebug(({ crowd }) => crowd !== null);
  // The rows are about the present.
  const past = useDebug(isPast);
  const latest = useDebug(({ agents }) => agents);
  // Another tab's search is answered to this one too.
  const [page, setPage] = useState(latest);
  const isOurs = latest?.search === search && latest.from === from && nameOf(latest.among) === nameOf(among);
  if (latest !== page && (!latest || isOurs)) setPage(latest);

  useEffect(() => {
    const refresh = () => void askQuietly({ ask: "agents", search, among, from });
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, [link, search, among, from]);

  const select = (agent?: string) => agent !== undefined && void ask({ ask: "select", agent });
  const nobody = among && among.state !== "idle" && !isCounted ? t.noCensus : search || among ? t.noMatch : t.noAgents;
  const next = page?.next ?? null;
  return (
    <section className="tree-list agents" aria-label={t.agents} onKeyDown={walkList}>
      <div className="panel-head">
        <h2>{t.agents}</h2>
        <StateChoice among={among} />
        <small>{count?.toLocaleString()}</small>
      </div>
      <input
        type="search"
        placeholder={t.searchHint}
        aria-label={t.searchAgents}
        value={search}
        onChange={({ target }) => want({ search: target.value })}
        onKeyDown={({ key }) => key === "Enter" && select(page?.agents[0]?.id)}
      />
      <ul className="rows tree-list-rows">
        {page?.agents.map(({ id, name, trees, variants, doing, trouble, despawned }) => {
          const state = despawned ? t.despawned : trouble ? t.troubles[trouble] : doing.at(-1);
          return (
            <li key={id} className={id === selected ? "current" : undefined}>
              <button
                type="button"
                className="row"
                title={[...trees, ...variants].join(", ")}
                aria-current={id === selected}
                onClick={() => select(id)}
              >
                <span className="row-name">
                  {name} {!past && variants.length > 0 && <i>{variants.join(", ")}</i>}
                </span>
                {!past && <small data-trouble={trouble ?? undefined}>{state}</small>}
              </button>
            </li>
          );
        })}
        {(next !== null || from > 0) && (
          <li>
            <button type="button" className="row quiet" onClick={() => want({ from: next ?? 0 })}>
              {next === null ? t.firstAgents : t.nextAgents}
            </button>
          </li>
        )}
      </ul>
      {page?.agents.length === 0 && <Empty>{nobody}</Empty>}
    </section>
  );
}

export function AgentList() {
  return useDebug(isAttached) && <List />;
}
