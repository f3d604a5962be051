import type { ReactNode } from "react";
import { ChangesButton } from "../changes/ChangesButton";
import { caps, runCommand } from "../commands";
import { useRegistry } from "../commands/registry";
import { useText } from "../i18n";
import { useEditor } from "../state/store";
import { REMOVES } from "../widgets";
import { useCamera } from "./camera";
import { Strokes } from "./Glyph";
import { text } from "./text";

/** A button for a command, which takes its name and its keys from the command. */
export function Tool({
  id,
  icon,
  disabled,
  children,
}: {
  id: string;
  icon?: string;
  disabled?: boolean;
  children?: ReactNode;
}) {
  const command = useRegistry(({ commands }) => commands.find((known) => known.id === id));
  const keys = caps(command?.keys[0] ?? "").join(" ");
  const run = () => {
    runCommand("canvas");
    runCommand(id);
  };
  return (
    <button
      aria-label={command?.label}
      title={`${command?.label} (${keys})`}
      disabled={disabled}
      onClick={run}
      {...(command?.removes && REMOVES)}
    >
      {icon && <Strokes path={icon} />}
      {children}
    </button>
  );
}

/** With `children`, those stand in place of the buttons that add and wrap. */
export function NodeTools({ children }: { children?: ReactNode }) {
  const t = useText(text);
  const none = useEditor(({ selection, tree }) => selection.every((key) => key === tree?.root));
  const previous = useEditor(({ trail }) => trail.at(-1)?.tree);
  return (
    <div className="canvas-tools">
      {previous !== undefined && (
        <div className="floating">
          <Tool id="back" icon="M13 8H3M7 4L3 8l4 4">
            <span className="canvas-back">{previous}</span>
          </Tool>
        </div>
      )}
      <div className="floating" role="toolbar" aria-label={t.tools}>
        {children ?? (
          <>
            <Tool id="addChild" icon="M8 3v10M3 8h10">
              {t.add} <kbd>A</kbd>
            </Tool>
            <Tool id="addAfter" icon="M3 2.5h10v4H3zM8 9v5M5.5 11.5h5" disabled={none}>
              {t.sibling} <kbd>S</kbd>
            </Tool>
            <Tool id="wrap" icon="M5 3H2.5v10H5M11 3h2.5v10H11M6.5 8h3" disabled={none}>
              {t.wrap} <kbd>W</kbd>
            </Tool>
          </>
        )}
        <Tool id="delete" icon="M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9" disabled={none} />
        <Tool id="palette" icon="M3.5 8h.1M8 8h.1M12.5 8h.1" />
      </div>
      <ChangesButton />
    </div>
  );
}

export function ViewTools() {
  const zoom = useCamera(({ viewport }) => viewport.zoom);
  return (
    <div className="canvas-view floating">
      <Tool id="zoomOut" icon="M3.5 8h9" />
      <Tool id="zoomReset">
        <span className="canvas-zoom">{Math.max(1, Math.round(zoom * 100))}%</span>
      </Tool>
      <Tool id="zoomIn" icon="M8 3.5v9M3.5 8h9" />
      <Tool id="fit" icon="M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10" />
      <Tool id="shortcuts" icon="M1.5 4h13v8.5h-13zM4.5 7h.1M8 7h.1M11.5 7h.1M5.5 10h5" />
    </div>
  );
}
