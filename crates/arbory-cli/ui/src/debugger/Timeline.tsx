import { useLayoutEffect, useMemo, useRef, useState, type KeyboardEvent, type PointerEvent } from "react";
import { prepare } from "../canvas/paint";
import { usePreferences, useText } from "../i18n";
import { seek, travel } from "./controls";
import { useDebug } from "./state";
import { gapsIn, layOut, momentAt, paintStrip, type Strip } from "./strip";
import { text } from "./text";

const HEIGHT = 35;
/** A game that rolls back can make a gap in every frame. The older ones are left blank. */
const MOST_GAPS = 50;

function press(event: KeyboardEvent) {
  const to = event.shiftKey ? "switch" : "moment";
  const action = {
    ArrowLeft: () => travel("back", to),
    ArrowRight: () => travel("on", to),
    Home: () => seek(useDebug.getState().moments[0]),
    End: () => seek(),
  }[event.key];
  if (action) event.preventDefault();
  action?.();
}

/** The selected agent's past, to scrub through. */
export function Timeline() {
  const t = useText(text);
  const { moments, view, until } = useDebug();
  const theme = usePreferences((preferences) => preferences.theme);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  // The game runs on, and must not move the strip under the pointer.
  const [held, setHeld] = useState<Strip | null>(null);
  const strip = useMemo(() => held ?? layOut(moments, until), [held, moments, until]);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const brush = prepare(canvas.current, { width, height: HEIGHT });
    if (brush) paintStrip(brush, strip, width);
  }, [strip, width, theme]);

  const scrub = ({ clientX, currentTarget }: PointerEvent) =>
    seek(momentAt(strip, (clientX - currentTarget.getBoundingClientRect().left) / width));
  const position = strip.moments.findIndex(({ number }) => number === view?.moment);
  const place = view?.rewound ? (strip.starts[position] ?? 0) : 1;
  return (
    <div
      className="timeline"
      role="slider"
      tabIndex={0}
      title={t.timelineHint}
      aria-label={t.timeline}
      aria-valuemin={moments[0]?.number}
      aria-valuemax={moments.at(-1)?.number}
      aria-valuenow={view?.moment}
      aria-valuetext={view?.rewound ? t.clock(view.time) : t.present}
      onKeyDown={press}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        setHeld(strip);
        scrub(event);
      }}
      onPointerMove={(event) => held && scrub(event)}
      onLostPointerCapture={() => setHeld(null)}
    >
      <canvas ref={canvas} style={{ height: HEIGHT }} />
      {gapsIn(strip)
        .slice(-MOST_GAPS)
        .map(({ left, right, from, to }, index) => (
          <span
            key={index}
            className="timeline-gap"
            title={t.unwatched(t.clock(from), t.clock(to))}
            style={{ left: `${left * 100}%`, width: `${(right - left) * 100}%` }}
          />
        ))}
      {view && <span className="timeline-head" style={{ left: `${place * 100}%` }} />}
    </div>
  );
}
