import { runCommand } from "../commands";
import { useSay, useText } from "../i18n";
import type { ConflictView, Side } from "../protocol";
import { useEditor } from "../state/store";
import { Icon, IconButton, Prose, REMOVES } from "../widgets";
import {
  answerConflict,
  putOffConflicts,
  stepConflicts,
  useConflicts,
  useShownConflict,
  visitConflict,
} from "./conflicts";
import "./conflicts.css";
import { text } from "./text";
import { useAnchor } from "./useAnchor";

/** Asks about one conflict at a time, beside its card. It never takes the focus, so typing cannot answer it. */
export function ConflictPanel() {
  const all = useConflicts();
  const id = useShownConflict((shown) => shown.id);
  const place = all.findIndex((it) => it.id === id);
  const conflict = all[place];
  return conflict && <Panel conflict={conflict} number={place + 1} count={all.length} />;
}

function Panel({ conflict, number, count }: { conflict: ConflictView; number: number; count: number }) {
  const t = useText(text);
  const say = useSay();
  const isHeld = useEditor(({ held }) => held.length > 0);
  const words = isHeld ? t.held : t.disk;
  const sides: [Side, heading: string, action: string][] = [
    ["mine", t.mine, t.keepMine],
    ["theirs", words.theirs, words.takeTheirs],
  ];

  function answer(side: Side) {
    answerConflict(conflict, side);
    if (count === 1) runCommand("canvas");
  }

  return (
    <section ref={useAnchor(conflict)} className="conflict-panel floating" aria-label={t.panel} tabIndex={-1}>
      <header>
        <Icon name="conflict" />
        <h2>{words.title}</h2>
        {count > 1 && (
          <>
            <IconButton icon="previous" label={t.previous} onClick={() => stepConflicts(-1)} />
            <small>{t.place(number, count)}</small>
            <IconButton icon="next" label={t.next} onClick={() => stepConflicts(1)} />
          </>
        )}
        {!isHeld && <IconButton icon="close" label={t.later} onClick={putOffConflicts} />}
      </header>
      <p aria-live="assertive">
        <Prose>{say(conflict.message)}</Prose>
      </p>
      <div className="conflict-sides">
        {sides.map(([side, heading, action]) => (
          <div key={side} role="group" aria-label={heading}>
            <h3>{heading}</h3>
            {conflict[side] ? <pre>{conflict[side]}</pre> : <p className="conflict-nothing">{t.nothing}</p>}
            {/* An answer drops one side, and a double click must not answer the next conflict too. */}
            <button type="button" {...REMOVES} onClick={() => answer(side)}>
              {action}
            </button>
          </div>
        ))}
      </div>
      <footer>
        <span>{words.hint}</span>
        {conflict.tree === null ? (
          <span>{conflict.file}</span>
        ) : (
          <button type="button" title={t.visit} onClick={() => visitConflict(conflict)}>
            {conflict.tree}
          </button>
        )}
      </footer>
    </section>
  );
}
