import { useText } from "../../i18n";
import { edit } from "../../state/send";
import { useEditor } from "../../state/store";
import { Icon } from "../../widgets";
import { chooseImport } from "../import/importing";
import { text as importText } from "../import/text";
import { showDialog } from "../state";
import { text } from "./text";

/** Takes the canvas's place while no tree is open. */
export function EmptyState() {
  const t = useText(text);
  const importLabels = useText(importText);
  const project = useEditor((editor) => editor.project);
  const offersSample = useEditor((editor) => editor.offersSample);
  if (!project) return null;

  const unreadable = project.files.find((file) => file.unreadable);
  const bare = project.trees.length === 0 && !unreadable;
  const invitation = offersSample ? t.sampleBody : t.welcomeBody;
  const direction = unreadable ? t.brokenBody : t.noneOpenBody;
  return (
    <section className="empty-state">
      <Icon name="tree" />
      <h2>{bare ? t.welcome : t.noneOpen}</h2>
      <p>{bare ? invitation : direction}</p>
      <div>
        {offersSample && (
          <button type="button" className="primary" onClick={() => void edit({ op: "addSample" })}>
            {t.sample}
          </button>
        )}
        {unreadable && (
          <button
            type="button"
            onClick={() => {
              showDialog({ is: "file", path: unreadable.path });
            }}
          >
            {t.showFile}
          </button>
        )}
        <button
          type="button"
          className={offersSample ? undefined : "primary"}
          onClick={() => {
            showDialog({ is: "createTrees" });
          }}
        >
          {t.newTree}
        </button>
        <button type="button" title={importLabels.import} onClick={chooseImport}>
          {importLabels.importButton}
        </button>
      </div>
    </section>
  );
}
