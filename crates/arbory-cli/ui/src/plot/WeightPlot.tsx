import { useEffect, useState } from "react";
import { title } from "../canvas/sentence";
import { usePreferences, useSay, useText } from "../i18n";
import { useTyped } from "../panels/inspector/PropertyBox";
import type { Place } from "../panels/inspector/setProperty";
import { zeroOf } from "../panels/words";
import type { Plot, PlotRequest, Translated } from "../protocol";
import { post, reasonOf } from "../state/api";
import { select } from "../state/selection";
import { Choice, Prose } from "../widgets";
import { Chart, colourOf } from "./Chart";
import "./plot.css";
import { text } from "./text";

const PAUSE_MS = 100;

/** The server's latest plot. It stays while a later request is refused, so that its boxes can be corrected. */
function usePlot(request: PlotRequest, revision: number) {
  const [result, setResult] = useState<{ plot: Plot | null; refusal?: Translated }>({ plot: null });
  const json = JSON.stringify(request);
  useEffect(() => {
    let isWanted = true;
    const ask = () =>
      post<Plot | null>("/api/plot", JSON.parse(json)).then(
        (plot) => isWanted && setResult({ plot }),
        (error: unknown) => isWanted && setResult(({ plot }) => ({ plot, refusal: reasonOf(error) })),
      );
    const timer = setTimeout(ask, PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [json, revision]);
  return result;
}

/** A node's weight and those of its siblings, against a key that it reads. */
export function WeightPlot({ project, tree, node }: Place) {
  const t = useText(text);
  const say = useSay();
  const language = usePreferences((preferences) => preferences.language);
  const [key, setKey] = useState<string | null>(null);
  const [range, setRange] = useState<PlotRequest["range"]>([null, null]);
  const [held, setHeld] = useState<Record<string, string>>({});
  const weight = useTyped(({ edit }) => (edit?.op === "set" && edit.property === "weight" ? edit.text : null));
  const typed = Object.fromEntries(Object.entries(held).filter(([, value]) => value !== ""));
  const { plot, refusal } = usePlot(
    { tree: tree.name, node: node.key, weight, key, range, held: typed },
    project.revision,
  );

  const reason = refusal && (
    <p className="field-help" role="status">
      <Prose>{say(refusal)}</Prose>
    </p>
  );
  if (!plot) return reason;

  const nameOf = (key: number) => {
    const node = tree.nodes.find((it) => it.key === key);
    return node
      ? title(
          node,
          project.kinds.find(({ name }) => name === node.kind),
          language,
        )
      : "";
  };
  const end = (side: 0 | 1) => (
    <input
      aria-label={t.ends[side]}
      value={range[side] ?? ""}
      placeholder={String(Number((plot.xs.at(-side) ?? 0).toPrecision(6)))}
      onChange={({ target: { value } }) => setRange(side === 0 ? [value || null, range[1]] : [range[0], value || null])}
    />
  );
  return (
    <figure className="plot" aria-label={t.plot(plot.key)} data-stale={refusal && true}>
      <Chart plot={plot} />
      <div className="plot-axis">
        {end(0)}
        <Choice
          aria-label={t.key}
          value={plot.key}
          options={plot.keys}
          onChoose={(key) => {
            setKey(key);
            setRange([null, null]);
          }}
        />
        {end(1)}
      </div>
      <ul>
        {plot.curves.map((curve, index) => (
          <li key={curve.node} style={{ color: colourOf(index) }}>
            <button type="button" className="row" aria-current={index === 0} onClick={() => select([curve.node])}>
              <span className="row-name">{nameOf(curve.node)}</span>
            </button>
          </li>
        ))}
      </ul>
      {plot.held.length > 0 && <figcaption>{t.held}</figcaption>}
      {plot.held.map(([name, type, usual]) => (
        <label key={name} className="pair">
          <span>{name}</span>
          <input
            value={Object.hasOwn(held, name) ? held[name] : ""}
            placeholder={usual || zeroOf(type)}
            onChange={({ target }) => setHeld({ ...held, [name]: target.value })}
          />
        </label>
      ))}
      {reason}
    </figure>
  );
}
