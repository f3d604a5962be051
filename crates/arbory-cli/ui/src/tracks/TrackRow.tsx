import { familyStyle, Glyph } from "../canvas/Glyph";
import { title } from "../canvas/sentence";
import { goTo } from "../commands/selecting";
import { usePreferences, useText } from "../i18n";
import type { NodeView, Track } from "../protocol";
import { property, type Model } from "../state/model";
import { select } from "../state/selection";
import { useEditor } from "../state/store";
import { endOf, tidy, shareOf, type Axis } from "./axis";
import { dragAlong, Grip, type Movable } from "./Grip";
import { text } from "./text";
import { useTimes, type Times } from "./useTimes";

type Props = { model: Model; node: NodeView; track: Track; axis: Axis; length: number | null };

/** One child of a timeline: a bar from its start to its end, or a dot if it takes no time. */
export function TrackRow({ model, node, track, axis, length }: Props) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const isSelected = useEditor(({ selection }) => selection.includes(node.key));
  const mark = useEditor(({ marks }) => marks[node.key]);
  const { shown, preview, store } = useTimes(model.tree.name, node.key);
  const base = model.stackBase(node);
  const name = node.name ?? title(base, model.kinds.get(base.kind), language);

  const starts = shown.starts ?? track.starts.seconds ?? 0;
  const ends = shown.ends ?? endOf({ ...track, starts: { ...track.starts, seconds: starts } });
  const stop = ends ?? Math.max(length ?? axis.span, starts + axis.snap);
  const isCut = track.ends !== null || shown.ends != null;
  const isPoint = !isCut && track.lasts === 0;
  const movable = (seconds: number, range: [number, number], times: (seconds: number) => Times): Movable => ({
    seconds,
    range,
    preview: (seconds) => preview(seconds === null ? {} : times(seconds)),
    store: (seconds) => store(times(seconds)),
  });
  const start = movable(starts, [0, isCut && ends !== null ? Math.max(0, ends - axis.snap) : axis.span], (starts) => ({
    starts,
  }));
  const end = movable(stop, [starts + axis.snap, axis.span], (ends) => ({ ends }));
  const whole = track.ends?.movable
    ? movable(starts, [0, axis.span], (at) => ({ starts: at, ends: tidy(at + stop - starts) }))
    : start;

  const spelt = (time: "starts" | "ends", seconds: number) =>
    (track[time]?.movable === false && property(node, time)) || String(tidy(seconds));
  const caption = isCut ? `${spelt("starts", starts)} – ${spelt("ends", stop)}` : spelt("starts", starts);
  const isComputed = [track.starts, track.ends].some((time) => time?.movable === false);
  const isUnknown = [track.starts, track.ends].some((time) => time?.seconds === null);
  const percent = (seconds: number) => shareOf(axis, seconds);
  return (
    <li data-track={node.key} data-selected={isSelected || undefined} style={familyStyle(model.family(base))}>
      <button type="button" className="row" title={name} onClick={() => goTo(node.key)}>
        <Glyph family={model.family(base)} />
        <span className="row-name">{name}</span>
      </button>
      <div className="lane" onPointerDown={() => select([node.key])}>
        <div
          className="bar"
          style={{ left: percent(starts), width: percent(isPoint ? 0 : stop - starts) }}
          title={isUnknown ? t.unknown : isComputed ? t.computed : ends === null ? t.open : undefined}
          data-shape={isPoint ? "point" : ends === null ? "open" : "span"}
          data-computed={isComputed || undefined}
          data-disabled={node.disabled || undefined}
          data-status={mark}
          onPointerDown={(event) => track.starts.movable && dragAlong(event, axis, whole)}
        >
          <span>{isUnknown ? `${caption} ?` : caption}</span>
        </div>
        {track.starts.movable && (
          <Grip axis={axis} at={starts} className="grip-start" label={t.start(name)} movable={start} />
        )}
        {track.mayEnd && !isPoint && (track.ends?.movable ?? true) && (
          <Grip
            axis={axis}
            at={stop}
            className={isCut ? "grip-end" : "grip-end grip-unset"}
            label={t.end(name)}
            movable={end}
            onRemove={() => store({ ends: null })}
          />
        )}
      </div>
    </li>
  );
}
