import { createPortal } from "react-dom";
import { title } from "../canvas/sentence";
import { text } from "../canvas/text";
import { usePreferences, useText } from "../i18n";
import type { Model } from "../state/model";
import { useRowDrag } from "./dragging";
import { indentOf, ROW_HEIGHT } from "./rows";

/** Shows where the dragged rows would go, as a line among the rows and in words. */
export function SlotPreview({ model }: { model: Model }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const drag = useRowDrag((state) => state.drag);
  if (!drag?.slot) return null;
  const { moved, pointer } = drag;
  const { parent, index, row } = drag.slot;
  const staying = model.all(parent.children.slice(0, index)).filter((child) => !moved.includes(child));
  return (
    <>
      <div
        className="outline-slot"
        style={{ top: row * ROW_HEIGHT, left: indentOf(model.ancestors(parent).length + 1) }}
      />
      {/* The list would cut the label off. */}
      {createPortal(
        <div
          className="drag-label outline-label"
          style={{ left: pointer.x + 16, top: Math.min(pointer.y + 18, innerHeight - 28) }}
        >
          {t.dropInto(title(parent, model.kinds.get(parent.kind), language), staying.length + 1)}
        </div>,
        document.body,
      )}
    </>
  );
}
