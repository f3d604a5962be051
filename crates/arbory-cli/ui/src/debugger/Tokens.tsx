import { useText } from "../i18n";
import type { Claimants, SharedToken } from "../protocol";
import { Empty } from "../widgets";
import { goTo } from "./calls";
import { ask, useDebug } from "./state";
import { text } from "./text";

function Agents({ label, claimants: { count, listed } }: { label: string; claimants: Claimants }) {
  const t = useText(text);
  const selected = useDebug(({ status }) => status?.selected?.id);
  if (count === 0) return null;
  return (
    <p className="chips" role="group" aria-label={label}>
      <small>{label}</small>
      {listed.map(({ agent, name, at, waited }, index) => (
        <button
          key={index}
          type="button"
          title={at.label}
          aria-current={agent === selected}
          onClick={() => void ask({ ask: "select", agent }).then(() => goTo(at.node))}
        >
          {name} {waited !== null && <small>{t.span(waited)}</small>}
        </button>
      ))}
      {count > listed.length && <small>{t.tokens.more(count - listed.length)}</small>}
    </p>
  );
}

function Token({ token: { name, gate, group, holders, waiters } }: { token: SharedToken }) {
  const t = useText(text).tokens;
  return (
    <li>
      <b>{name}</b>{" "}
      <small>{[gate && t.gate, group === null ? t.everyone : t.group(group)].filter(Boolean).join(" · ")}</small>
      <Agents label={t.holders} claimants={holders} />
      <Agents label={t.waiters} claimants={waiters} />
    </li>
  );
}

/** Who holds each shared token and who waits, or only the tokens in which one agent has a part. */
export function Tokens({ agent }: { agent?: string }) {
  const t = useText(text);
  const crowd = useDebug((debug) => debug.crowd);
  const isAsked = useDebug(({ view }) => view?.why?.causes.some(({ fact }) => fact.is === "claimed"));
  const hasPart = ({ holders, waiters }: SharedToken) =>
    [...holders.listed, ...waiters.listed].some((it) => it.agent === agent);
  const listed = crowd?.tokens.listed.filter((token) => agent === undefined || hasPart(token)) ?? [];
  if (!crowd && agent !== undefined && isAsked) return <Empty>{t.tokens.unknown}</Empty>;
  if (!crowd || listed.length === 0) return null;
  const rest = agent === undefined ? crowd.tokens.count - listed.length : 0;
  return (
    <section className="tokens" aria-label={t.tokens.title}>
      {/* A census is never quite of the moment shown, so it always has its time. */}
      <h3>
        {t.tokens.title} <small>{t.countedAt(t.clock(crowd.time))}</small>
      </h3>
      <ul>
        {listed.map((token, index) => (
          <Token key={index} token={token} />
        ))}
      </ul>
      {rest > 0 && <Empty>{t.tokens.more(rest)}</Empty>}
    </section>
  );
}
