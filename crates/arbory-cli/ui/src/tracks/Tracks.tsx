import { useState } from "react";
import { usePreferences, useText } from "../i18n";
import { title } from "../canvas/sentence";
import { goTo } from "../commands/selecting";
import { showDock } from "../panels/state";
import type { NodeView, TimelineView } from "../protocol";
import { modelOf, type Model } from "../state/model";
import { useEditor } from "../state/store";
import { Choice, Empty } from "../widgets";
import { axisFor, tidy, shareOf } from "./axis";
import { Grip } from "./Grip";
import { text } from "./text";
import { TrackRow } from "./TrackRow";
import "./tracks.css";
import { useTimes } from "./useTimes";

function TimelineChoice({ model, node }: { model: Model; node: NodeView }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const all = model.tree.nodes.filter(({ key }) => model.tree.timelines[key]);
  const name = (it: NodeView) => title(it, model.kinds.get(it.kind), language);
  if (all.length < 2) return <h3>{name(node)}</h3>;
  return (
    <Choice
      aria-label={t.which}
      value={String(node.key)}
      options={all.map(({ key }) => String(key))}
      labels={Object.fromEntries(all.map((it, index) => [it.key, `${index + 1}. ${name(it)}`]))}
      onChoose={(key) => goTo(Number(key))}
    />
  );
}

function Timeline({ model, node, timeline }: { model: Model; node: NodeView; timeline: TimelineView }) {
  const t = useText(text);
  const { shown, preview, store } = useTimes(model.tree.name, node.key);
  const axis = axisFor(timeline);
  const length = shown.seconds ?? timeline.length?.seconds ?? null;
  const labels = Array.from({ length: Math.round(axis.span / axis.label) }, (_, index) => tidy(index * axis.label));
  const left = (seconds: number) => ({ left: shareOf(axis, seconds) });

  return (
    <div className="tracks" role="group" aria-label={t.tracks}>
      <div className="tracks-sheet">
        <header>
          <TimelineChoice model={model} node={node} />
          <div className="lane">
            {labels.map((seconds) => (
              <small key={seconds} style={left(seconds)}>
                {t.seconds(seconds)}
              </small>
            ))}
            {length !== null && timeline.length?.movable && (
              <Grip
                axis={axis}
                at={length}
                className="grip-length"
                label={t.length(length)}
                movable={{
                  seconds: length,
                  range: [axis.snap, axis.span],
                  preview: (seconds) => preview(seconds === null ? {} : { seconds }),
                  store: (seconds) => store({ seconds }),
                }}
              />
            )}
          </div>
        </header>
        <div className="tracks-grid" aria-hidden>
          {labels.map((seconds) => (
            <i key={seconds} style={left(seconds)} />
          ))}
          {length !== null && <b style={left(length)}>{t.over(length)}</b>}
        </div>
        <ul>
          {timeline.tracks.map((track) => {
            const child = model.node(track.node);
            return (
              child && (
                <TrackRow key={track.node} model={model} node={child} track={track} axis={axis} length={length} />
              )
            );
          })}
        </ul>
      </div>
      <Empty>{timeline.tracks.length === 0 ? t.noTracks : t.hint}</Empty>
    </div>
  );
}

/** The dock's tab for a `Timeline`: the one that holds the selection, or else the one that last did. */
export function Tracks() {
  const t = useText(text);
  const model = useEditor(modelOf);
  const selected = useEditor(({ selection }) => selection.at(-1));
  const [last, setLast] = useState<number>();
  const around = model?.nearest(model.node(selected), "Timeline");
  if (around && around.key !== last) setLast(around.key);
  const node = around ?? [model?.node(last), ...(model?.tree.nodes ?? [])].find((it) => model?.is(it, "Timeline"));
  const timeline = node && model?.tree.timelines[node.key];
  if (!model || !node || !timeline) return <Empty>{t.noTimeline}</Empty>;
  return <Timeline key={`${model.tree.name} ${node.key}`} model={model} node={node} timeline={timeline} />;
}

export function TracksButton() {
  return (
    <button type="button" onClick={() => showDock("tracks")}>
      {useText(text).show}
    </button>
  );
}
