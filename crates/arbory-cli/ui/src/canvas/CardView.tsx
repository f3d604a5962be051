import type { Node, NodeProps } from "@xyflow/react";
import { ChangeMarks } from "../changes/ChangeMarks";
import { togglePins } from "../commands/arranging";
import { ConflictBadge } from "../conflicts/ConflictBadge";
import { useSay, useText } from "../i18n";
import { setFolded } from "../state/folds";
import { property, worstOf, type Model } from "../state/model";
import { useAnnotations } from "./annotations";
import { familyStyle, Glyph, Strokes } from "./Glyph";
import type { Highlights } from "./highlights";
import type { Card, Row } from "./scene";
import { text } from "./text";

export type CardNode = Node<{ card: Card; model: Model; highlights: Highlights }, "card">;

/** A transition that does not apply has not failed, so its results have words of their own. */
const OF_TRANSITIONS: Record<string, string> = { success: "taken", failure: "untaken", closed: "untaken" };

function Mark({ node, mark }: { node: number; mark: string }) {
  const t = useText(text);
  const words = useAnnotations(({ captions }) => captions.get(node)?.words);
  const stale = useAnnotations(({ captions }) => captions.get(node)?.stale);
  return (
    <span className="card-mark" data-stale={stale || undefined}>
      {[t.marks[mark], words].filter(Boolean).join(" ") || mark}
    </span>
  );
}

export function RowView({ row, stacked, highlights }: { row: Row; stacked: boolean; highlights: Highlights }) {
  const t = useText(text);
  const say = useSay();
  const { node, problems } = row;
  const status = highlights.marks[node.key];
  const mark = (node.kind === "Go" && row.family === "leaf" && OF_TRANSITIONS[status ?? ""]) || status;
  const [conflict, differences] = [highlights.conflicts.get(node.key), highlights.changes?.get(node.key)];
  return (
    <div
      className={stacked ? "card-row stacked" : "card-row"}
      style={{ ...familyStyle(row.family), height: row.height }}
      title={[node.kind, node.note, ...problems.map((problem) => say(problem.message))].filter(Boolean).join("\n")}
      data-node={node.key}
      data-kind={node.kind}
      data-mark={mark}
      data-problem={worstOf(problems)}
      data-selected={highlights.selected.has(node.key) || undefined}
      data-tinted={highlights.tinted.has(node.key) || undefined}
      data-conflict={conflict && true}
      data-disabled={row.disabled || undefined}
    >
      <Glyph family={row.family} />
      {row.lines.map((line, number) => (
        <div key={number} className="card-line">
          {line.map((part, index) => (
            <span key={index} className={`tone-${part.tone}`}>
              {part.text}
            </span>
          ))}
        </div>
      ))}
      {highlights.stops.has(node.key) && <span className="card-stop" title={t.breakpoint} />}
      {differences && <ChangeMarks differences={differences} />}
      <span className="card-badges">
        {conflict && <ConflictBadge conflict={conflict} />}
        {mark && <Mark node={node.key} mark={mark} />}
        {problems.length > 0 && <span className="card-problem">{problems.length > 1 ? problems.length : "!"}</span>}
      </span>
    </div>
  );
}

/** Whether this is the child of a `Switch` that has no `is`, where others do. */
function takesTheRest(card: Card, { base, children }: Card): boolean {
  const hasCase = ({ top }: Card) => property(top, "is") !== undefined;
  return base.kind === "Switch" && !hasCase(card) && children.some(hasCase);
}

export function CardView({ data: { card, model, highlights } }: NodeProps<CardNode>) {
  const t = useText(text);
  const { parent, base, hidden } = card;
  const place = parent?.children.indexOf(card) ?? 0;
  const role = parent && model.kinds.get(parent.base.kind)?.roles[place];
  const rest = parent && takesTheRest(card, parent) && t.otherwise;
  const caption = role ? (t.roles[role] ?? role) : rest || (card.draft && !parent && t.draft);
  const vacant = base.children.length === 0 || base.key === model.tree.root;
  const foldLabel = hidden ? t.unfold(hidden) : t.fold;
  return (
    <div className="card" data-draft={card.draft || undefined} data-folded={hidden > 0 || undefined}>
      {card.rows.map((row) => (
        <RowView key={row.node.key} row={row} stacked={row.node !== base} highlights={highlights} />
      ))}
      {caption && <span className="card-caption">{caption}</span>}
      {(parent || card.draft) && (
        <span className="card-inlet" title={t.inlet} data-inlet={card.top.key}>
          {parent && parent.children.length > 1 && place + 1}
        </span>
      )}
      {card.room > 0 && !hidden && (
        <span className="card-port" title={t.port} data-port={base.key} data-empty={vacant || undefined}>
          <Strokes path="M8 4v8M4 8h8" />
        </span>
      )}
      {base.children.length > 0 && (
        <button
          className="card-fold nopan"
          tabIndex={-1}
          title={foldLabel}
          aria-label={foldLabel}
          onClick={() => setFolded([base.key], !hidden)}
        >
          {hidden ? `+${hidden}` : <Strokes path="M9.5 4.5L6 8l3.5 3.5" />}
        </button>
      )}
      {card.pin && (
        <button
          className="card-pin nopan"
          tabIndex={-1}
          title={t.pinned}
          aria-label={t.pinned}
          onClick={() => void togglePins([card.top.key])}
        >
          <Strokes path="M5.5 2.5h5M6.5 2.5V7L4 10h8L9.5 7V2.5M8 10v4" />
        </button>
      )}
    </div>
  );
}
