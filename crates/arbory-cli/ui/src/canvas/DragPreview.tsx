import { usePreferences, useText } from "../i18n";
import { useCamera } from "./camera";
import { edgePath, grown, inlet, outlet } from "./geometry";
import { useDrag } from "./gestures";
import type { Scene } from "./scene";
import { title } from "./sentence";
import { text } from "./text";

/** Shows what is being dragged, and says what a drop would do. */
export function DragPreview({ scene: { model } }: { scene: Scene }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const { x, y, zoom } = useCamera((camera) => camera.viewport);
  const preview = useDrag((drag) => drag.preview);
  if (!preview) return null;
  const { pointer, ghosts, wire, marquee, drop, leaving = 0, hint } = preview;
  const label = drop
    ? t.dropInto(
        title(drop.parent.base, model.kinds.get(drop.parent.base.kind), language),
        drop.slot.index - leaving + 1,
      )
    : hint && t[hint];
  return (
    <div className="drag">
      <svg>
        <g transform={`translate(${x} ${y}) scale(${zoom})`}>
          {ghosts?.map((ghost, index) => (
            <rect key={index} className="drag-ghost" rx={9} {...ghost} />
          ))}
          {marquee && <rect className="drag-ghost" {...marquee} />}
          {wire && <path className="drag-wire" d={edgePath(...wire)} />}
          {drop && (
            <g className="drag-slot">
              <rect rx={12} {...grown(drop.parent, 3)} />
              <path d={edgePath(outlet(drop.parent), inlet(drop.bar))} />
              <rect rx={2} {...drop.bar} />
            </g>
          )}
        </g>
      </svg>
      {label && (
        <div className="drag-label" style={{ left: x + pointer.x * zoom + 16, top: y + pointer.y * zoom + 18 }}>
          {label}
        </div>
      )}
    </div>
  );
}
