import { useText } from "../../i18n";
import type { RunStep, RunView } from "../../protocol";
import { Choice, Empty, TextBox } from "../../widgets";
import { perform } from "./simulation";
import { text } from "./text";

const AT_ONCE = ["success", "failure"];
const OVER_TIME = [...AT_ONCE, "running", "running success", "running failure"];

export function Keys({ view }: { view: RunView }) {
  const t = useText(text);
  const set = (key: string, text: string) => perform({ step: "set", key, text });
  return (
    <section aria-label={t.keys}>
      <h3>{t.keys}</h3>
      {view.keys.length === 0 && <Empty>{t.noKeys}</Empty>}
      {view.keys.map(({ name, type, text }) => (
        <label key={name} className="pair" title={`${name}: ${type}`}>
          <span>{name}</span>
          {type === "bool" ? (
            <input
              type="checkbox"
              checked={text.endsWith("true")}
              onChange={(event) => void set(name, `#${event.target.checked}`)}
            />
          ) : (
            <TextBox className="code" aria-label={name} value={text} onCommit={(typed) => set(name, typed)} />
          )}
        </label>
      ))}
    </section>
  );
}

export function Stubs({ view, steps }: { view: RunView; steps: RunStep[] }) {
  const t = useText(text);
  const stubs = new Map(steps.flatMap((step) => (step.step === "stub" ? [[step.node, step.results.join(" ")]] : [])));
  const leaves = view.gameNodes.filter(({ sort }) => sort !== "decorator" && sort !== "composite");
  const describe = (results: string) =>
    results
      .split(" ")
      .map((result) => t.statuses[result])
      .join(t.then);
  const labels = Object.fromEntries(OVER_TIME.map((results) => [results, describe(results)]));
  return (
    <section aria-label={t.stubs}>
      <h3>{t.stubs}</h3>
      {leaves.length === 0 && <Empty>{t.noStubs}</Empty>}
      {leaves.map(({ name, sort }) => (
        <label key={name} className="pair" title={name}>
          <span>{name}</span>
          <Choice
            aria-label={name}
            value={stubs.get(name) ?? "success"}
            options={sort === "action" ? OVER_TIME : AT_ONCE}
            labels={labels}
            onChoose={(results) => void perform({ step: "stub", node: name, results: results.split(" ") })}
          />
        </label>
      ))}
      {view.events.length > 0 && <h3>{t.events}</h3>}
      <div className="chips">
        {view.events.map((event) => (
          <button key={event} type="button" onClick={() => void perform({ step: "send", event })}>
            {t.send(event)}
          </button>
        ))}
      </div>
    </section>
  );
}

export function Trace({ view }: { view: RunView }) {
  const t = useText(text);
  return (
    <section aria-label={t.trace}>
      <h3>{t.trace}</h3>
      {view.trace.length === 0 && <Empty>{view.ticks === 0 ? t.notStarted : t.noCalls}</Empty>}
      <ol className="trace">
        {view.trace.map((call, index) => (
          <li key={index} data-verb={call.split(" ")[0]}>
            {call}
          </li>
        ))}
      </ol>
    </section>
  );
}
