import { useEffect } from "react";
import { useText } from "../../i18n";
import { troubledFiles } from "../../state/lookup";
import { useEditor } from "../../state/store";
import { Dialog, Icon, IconButton, Prose } from "../../widgets";
import { SaveRun } from "../dock/SaveRun";
import { Declare } from "../inspector/Declare";
import { Define } from "../inspector/Define";
import { showDialog, usePanels, type OpenDialog } from "../state";
import { CreateTrees, DeleteTree, NameTree } from "../trees/TreeDialogs";
import "./dialogs.css";
import { FileDialog } from "./FileDialog";
import { text } from "./text";

export function Dialogs() {
  const dialog = usePanels((panels) => panels.dialog);
  const conflict = useEditor((editor) => editor.conflict);
  const clash = useEditor(({ project }) =>
    project ? troubledFiles(project.files).find((file) => file.clash)?.path : undefined,
  );

  // A form that is open keeps what was typed in it, and the clash waits in the list of trees.
  useEffect(() => {
    const open = usePanels.getState().dialog;
    if (clash !== undefined && (!open || open.is === "file")) showDialog({ is: "file", path: clash });
  }, [clash]);

  return (
    <>
      {dialog && <Asked dialog={dialog} />}
      {conflict && <Conflict />}
      <Notice />
    </>
  );
}

function Asked({ dialog }: { dialog: OpenDialog }) {
  switch (dialog.is) {
    case "createTrees":
      return <CreateTrees fits={dialog.fits} />;
    case "enum":
    case "event":
    case "slot":
      return <Define sort={dialog.is} name={dialog.name} />;
    case "renameTree":
    case "duplicateTree":
      return <NameTree op={dialog.is} tree={dialog.tree} />;
    case "deleteTree":
      return <DeleteTree tree={dialog.tree} />;
    case "declare":
      return <Declare like={dialog.like} declared={dialog.declared} />;
    case "saveRun":
      return <SaveRun />;
    case "file":
      return <FileDialog key={dialog.path} path={dialog.path} />;
  }
}

function Conflict() {
  const t = useText(text);
  const answer = useEditor((editor) => editor.answerConflict);
  return (
    <Dialog title={t.conflictTitle} onClose={() => answer(false)}>
      <p>{t.conflictBody}</p>
      <footer>
        <button type="button" onClick={() => answer(false)}>
          {t.discard}
        </button>
        <button type="button" className="primary" onClick={() => answer(true)}>
          {t.apply}
        </button>
      </footer>
    </Dialog>
  );
}

function Notice() {
  const t = useText(text);
  const notice = useEditor((editor) => editor.notice);
  const notify = useEditor((editor) => editor.notify);
  if (notice === null) return null;
  return (
    <div className="notice" role="alert">
      <Icon name="warning" />
      <p>
        <Prose>{notice}</Prose>
      </p>
      <IconButton icon="close" label={t.dismiss} onClick={() => notify(null)} />
    </div>
  );
}
