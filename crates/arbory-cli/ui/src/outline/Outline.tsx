import "./outline.css";
import { useMemo, type KeyboardEvent, type MouseEvent } from "react";
import { Glyph, Strokes } from "../canvas/Glyph";
import { title } from "../canvas/sentence";
import { runCommand } from "../commands";
import { openMenu } from "../commands/questions";
import { goTo } from "../commands/selecting";
import { usePreferences, useText } from "../i18n";
import type { NodeView } from "../protocol";
import { setFolded, useFolded } from "../state/folds";
import { modelOf, worstOf, type Model } from "../state/model";
import { select } from "../state/selection";
import { useEditor } from "../state/store";
import { useRowWindow } from "../widgets";
import { pressRow, useRowDrag } from "./dragging";
import { indentOf, ROW_HEIGHT } from "./rows";
import { SlotPreview } from "./SlotPreview";
import { text } from "./text";

function Rows({ model }: { model: Model }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const selection = useEditor((editor) => editor.selection);
  const marks = useEditor((editor) => editor.marks);
  const moved = useRowDrag(({ drag }) => drag?.moved);
  const receiving = useRowDrag(({ drag }) => drag?.slot?.parent);
  const folds = useFolded();
  const rows = useMemo(() => model.branches(model.tops, ({ key }) => !folds.has(key)), [model, folds]);
  const focus = selection.at(-1);
  const current = rows.findIndex(({ key }) => key === focus);
  const { list, onScroll, first, end, style } = useRowWindow(rows.length, ROW_HEIGHT, current);

  const click = (event: MouseEvent, { key }: NodeView, place: number) => {
    if (event.shiftKey && current >= 0) {
      goTo(
        key,
        rows.slice(Math.min(current, place), Math.max(current, place) + 1).map((node) => node.key),
      );
    } else if (!event.ctrlKey && !event.metaKey) goTo(key);
    else select(selection.includes(key) ? selection.filter((other) => other !== key) : [...selection, key]);
  };
  // Here the arrows follow the list, where on the canvas they follow the picture.
  const walk = (event: KeyboardEvent) => {
    const offset = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (offset === undefined || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const next = rows[current + offset];
    if (next) goTo(next.key);
  };

  return (
    <div
      ref={list}
      className="outline-list"
      role="tree"
      aria-label={t.outline}
      aria-multiselectable
      aria-activedescendant={focus === undefined ? undefined : `outline-${focus}`}
      tabIndex={0}
      onKeyDown={walk}
      onScroll={onScroll}
    >
      <div style={style}>
        {rows.slice(first, end).map((node, offset) => {
          const { key, children } = node;
          const depth = model.ancestors(node).length;
          const name = title(node, model.kinds.get(node.kind), language);
          const fold = (event: MouseEvent) => {
            event.stopPropagation();
            setFolded([model.stackBase(node).key], !folds.has(key));
          };
          const foldable = children.length > 0 && !model.decorated(node);
          return (
            <div
              key={key}
              id={`outline-${key}`}
              role="treeitem"
              title={name}
              aria-level={depth + 1}
              aria-selected={selection.includes(key)}
              aria-expanded={foldable ? !folds.has(key) : undefined}
              data-status={marks[key]}
              data-severity={worstOf(model.problems.get(key) ?? [])}
              data-disabled={node.disabled || undefined}
              data-moving={moved?.includes(model.stackTop(node)) || undefined}
              data-receiving={node === receiving || undefined}
              style={{ height: ROW_HEIGHT, paddingLeft: indentOf(depth) }}
              onPointerDown={(event) => pressRow(event, model, rows, node)}
              onClick={(event) => click(event, node, first + offset)}
              onDoubleClick={() => runCommand("open")}
              onContextMenu={(event) => openMenu(event, key)}
            >
              <span
                className="outline-fold"
                onClick={foldable ? fold : undefined}
                onDoubleClick={(event) => event.stopPropagation()}
              >
                {foldable && <Strokes path="M4.5 6.5L8 10l3.5-3.5" />}
              </span>
              <Glyph family={model.family(node)} />
              <span className="outline-name">{name}</span>
              {depth === 0 && key !== model.tree.root && <small>{t.draft}</small>}
            </div>
          );
        })}
        <SlotPreview model={model} />
      </div>
    </div>
  );
}

/** The open tree as a list, in running order. */
export function Outline() {
  const t = useText(text);
  const model = useEditor(modelOf);
  if (!model) return null;
  return (
    <section className="outline">
      <h2>
        {t.outline} <small>{model.nodes.size}</small>
      </h2>
      <Rows key={model.tree.name} model={model} />
    </section>
  );
}
