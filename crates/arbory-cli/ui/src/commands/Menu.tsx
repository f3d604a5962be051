import type { KeyboardEvent } from "react";
import type { Point } from "../canvas/geometry";
import { useText } from "../i18n";
import { REMOVES } from "../widgets";
import { Keys, Popup } from "./Popup";
import { dismiss } from "./questions";
import { useRegistry } from "./registry";
import { text } from "./text";

const FOR_NODES = [
  ["addChild", "addAfter", "wrap"],
  ["rename", "condition", "note", "changeKind", "disable"],
  ["cut", "copy", "paste", "duplicate"],
  ["extract", "unwrap", "disconnect", "pin", "delete"],
];
const FOR_BACKGROUND = [
  ["addChild", "addDraft", "paste"],
  ["fit", "foldAll", "unpinAll", "shortcuts"],
];
const SIZE = { width: 290, item: 27, margin: 44 };

function walk(event: KeyboardEvent<HTMLElement>) {
  const items = [...event.currentTarget.querySelectorAll("button")];
  const offset = { ArrowDown: 1, ArrowUp: items.length - 1 }[event.key];
  if (offset === undefined) return;
  event.preventDefault();
  items[(items.findIndex((item) => item === event.target) + offset) % items.length]?.focus();
}

/** The menu of a right click. */
export function Menu({ at, onNode }: { at: Point; onNode: boolean }) {
  const t = useText(text);
  const commands = useRegistry((registry) => registry.commands);
  const groups = (onNode ? FOR_NODES : FOR_BACKGROUND).map((ids) =>
    ids.flatMap((id) => commands.filter((known) => known.id === id)),
  );
  const height = groups.flat().length * SIZE.item + SIZE.margin;
  const place = {
    left: Math.min(at.x, innerWidth - SIZE.width),
    top: Math.max(0, Math.min(at.y, innerHeight - height)),
  };
  return (
    <Popup
      className="context-menu"
      style={{ ...place, width: SIZE.width }}
      aria-label={t.menu}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div role="menu" onKeyDown={walk}>
        {groups.map((group, index) => (
          <div key={index} role="group">
            {group.map(({ id, label, keys, removes, run }) => (
              <button
                key={id}
                role="menuitem"
                aria-label={label}
                {...(removes && REMOVES)}
                onPointerMove={(event) => event.currentTarget.focus()}
                onClick={() => {
                  dismiss();
                  run();
                }}
              >
                {label} <Keys keys={keys[0]} />
              </button>
            ))}
          </div>
        ))}
      </div>
    </Popup>
  );
}
