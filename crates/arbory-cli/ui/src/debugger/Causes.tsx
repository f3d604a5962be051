import { useText } from "../i18n";
import type { Cause, Evaluation, Reading, Why } from "../protocol";
import { NodeLink, Sentence } from "./Sentence";
import { useDebug } from "./state";
import { MOMENT_SECONDS, text } from "./text";
import { bare } from "./values";

const DEEPEST_INDENT = 5;

/** The node that gave a key the value that was read, which is where the next why lies. */
function Origin({ read }: { read: Reading }) {
  const t = useText(text);
  const board = useDebug(({ view }) => view?.board);
  const [entry, namesake] = board?.filter(({ name }) => name === read.name) ?? [];
  const by = !namesake && entry?.value === read.value ? entry.change?.by : undefined;
  return (
    by?.who === "node" && (
      <small>
        <Sentence text={t.writtenBy} parts={{ it: <NodeLink at={by} /> }} />
      </small>
    )
  );
}

function Evaluated({ evaluation: { parameter, text: source, value, reads } }: { evaluation: Evaluation }) {
  const t = useText(text);
  return (
    <div className="evaluation">
      <p>
        <b>{parameter}</b> {source && <code>{source}</code>} {t.cameTo}{" "}
        <output data-value={value}>{bare(value)}</output> {/* An expression that is one key reads nothing else. */}
        {reads.length === 0 && <Origin read={{ name: source, value }} />}
      </p>
      {reads.length > 0 && (
        <dl>
          {reads.map((read, index) => (
            <div key={index}>
              <dt>{read.name}</dt>
              <dd>
                {bare(read.value)} <Origin read={read} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

function Line({ cause: { node, depth, ago, fact, evaluations }, program }: { cause: Cause; program: string }) {
  const t = useText(text);
  const link = (index: number | null) => index !== null && <NodeLink at={{ program, index }} />;
  const told = (): [sentence: string, status: string, other?: number | null, seconds?: number] => {
    switch (fact.is) {
      case "running":
        return [fact.seconds < MOMENT_SECONDS ? t.justStarted : t.facts.running, "running", null, fact.seconds];
      case "finished":
        return [t.finished[fact.outcome] ?? t.facts.finished, fact.outcome];
      case "interval":
      case "cooldown":
        return [t.facts[fact.is], "closed", null, fact.left];
      case "interrupted":
        return [t.facts.interrupted, "aborted", fact.by];
      case "abortedWith":
        return [fact.ancestor === 0 ? t.abortedWithTree : t.facts.abortedWith, "aborted", fact.ancestor];
      case "ancestorIdle":
        return [t.facts.ancestorIdle, "closed", fact.ancestor];
      case "siblingFirst":
        return [t.facts.siblingFirst, "closed", fact.sibling];
      case "notChosen":
        return [fact.chosen === null ? t.noneChosen : t.facts.notChosen, "closed", fact.chosen];
      case "eventExpired":
        return [t.facts.eventExpired, "failure"];
      default:
        return [t.facts[fact.is], "closed"];
    }
  };
  const [sentence, status, other = null, seconds = 0] = told();
  const event = fact.is === "eventExpired" && <code>{fact.event}</code>;
  return (
    <li data-status={status} style={{ marginInlineStart: 12 * Math.min(depth, DEEPEST_INDENT) }}>
      <p>
        <Sentence text={sentence} parts={{ it: link(node), other: link(other), span: t.span(seconds), event }} />{" "}
        <small>{t.ago(ago)}</small>
      </p>
      {fact.is === "eventExpired" && (
        <div className="evaluation">{t.expiry(t.clock(fact.age), t.clock(fact.within))}</div>
      )}
      {evaluations.map((evaluation, index) => (
        <Evaluated key={index} evaluation={evaluation} />
      ))}
    </li>
  );
}

/** Why a node runs or does not, in sentences. */
export function Causes({ why }: { why: Why }) {
  return (
    <ul className="causes">
      {why.causes.map((cause, index) => (
        <Line key={index} cause={cause} program={why.node.program} />
      ))}
    </ul>
  );
}
