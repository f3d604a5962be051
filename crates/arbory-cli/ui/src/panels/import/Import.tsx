import { useEffect, useState } from "react";
import { useCommands } from "../../commands";
import { useSay, useText } from "../../i18n";
import type { ImportNote, ImportView } from "../../protocol";
import { useEditor } from "../../state/store";
import { Dialog, Icon, Paged, Prose } from "../../widgets";
import "./import.css";
import { chooseImport } from "./importing";
import { text } from "./text";

/** The gravest first. Those that need no work start folded. */
const KINDS = ["error", "unconverted", "changed", "renamed", "inferred", "merged"];
const GRAVE = KINDS.slice(0, 3);

/** The commands for importing, and the report of the last import. */
export function Import() {
  const t = useText(text);
  const report = useEditor((editor) => editor.imported);
  const [isShown, setShown] = useState(false);
  useEffect(() => setShown(report !== null), [report]);
  useCommands([
    { id: "import", keys: "Alt+I", label: t.import, run: chooseImport },
    ...(report ? [{ id: "importReport", keys: [], label: t.showReport, run: () => setShown(true) }] : []),
  ]);
  return isShown && report && <Report report={report} onClose={() => setShown(false)} />;
}

function Report({ report: { files, notes }, onClose }: { report: ImportView; onClose: () => void }) {
  const t = useText(text);
  const hasFailed = files.length === 0;
  const leftOut = new Set(notes.filter(({ kind }) => kind === "error").map(({ file }) => file)).size;
  const trees = files.reduce((sum, file) => sum + file.trees.length, 0);
  return (
    <Dialog wide title={hasFailed ? t.failed : t.imported(trees)} onClose={onClose}>
      <p>{hasFailed ? (notes.length > 0 ? t.failedBody : t.emptyBody) : t.importedBody}</p>
      {!hasFailed && leftOut > 0 && <p role="alert">{t.leftOut(leftOut)}</p>}
      <div className="import-report" tabIndex={0} role="region" aria-label={t.report}>
        {files.length > 0 && (
          <Paged items={files}>
            {(shown) => (
              <ul>
                {shown.map(({ path, trees }) => (
                  <li key={path}>
                    <span className="import-place">{path}</span>
                    <span>{trees.join(", ") || t.onlyDeclarations}</span>
                  </li>
                ))}
              </ul>
            )}
          </Paged>
        )}
        {!hasFailed && notes.length === 0 && <p>{t.exact}</p>}
        {[...new Set([...KINDS, ...notes.map(({ kind }) => kind)])].map((kind) => (
          <Notes key={kind} kind={kind} notes={notes.filter((note) => note.kind === kind)} />
        ))}
      </div>
      <footer>
        <button type="button" className="primary" onClick={onClose}>
          {t.close}
        </button>
      </footer>
    </Dialog>
  );
}

function Notes({ kind, notes }: { kind: string; notes: ImportNote[] }) {
  const t = useText(text);
  const say = useSay();
  if (notes.length === 0) return null;
  const [heading, meaning] = t.kinds[kind] ?? [kind, ""];
  return (
    <details open={GRAVE.includes(kind)}>
      <summary>
        {GRAVE.includes(kind) && <Icon name={kind === "changed" ? "warning" : "error"} />}
        <strong>
          {heading} ({notes.length})
        </strong>
        <span>{meaning}</span>
      </summary>
      <Paged items={notes}>
        {(shown) => (
          <ul>
            {shown.map(({ file, line, message, detail }, index) => (
              <li key={index}>
                <span className="import-place">{[file, line].filter((part) => part !== null).join(":")}</span>
                <span>
                  <Prose>{say(message)}</Prose>
                  <span className="problem-help">
                    {kind === "error" ? <Prose>{say(detail)}</Prose> : <samp>{say(detail)}</samp>}
                  </span>
                </span>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </details>
  );
}
