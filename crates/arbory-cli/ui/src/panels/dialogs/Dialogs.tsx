import { useSay, useText } from "../../i18n";
import { useEditor } from "../../state/store";
import { Icon, IconButton, Prose } from "../../widgets";
import { ExportFolder } from "../bar/ExportFolder";
import { SaveRun } from "../dock/SaveRun";
import { Declare } from "../inspector/Declare";
import { Define } from "../inspector/Define";
import { RenameKey } from "../inspector/RenameKey";
import { usePanels, type OpenDialog } from "../state";
import { CreateTrees, DeleteTree, NameTree } from "../trees/TreeDialogs";
import "./dialogs.css";
import { FileDialog } from "./FileDialog";
import { text } from "./text";

export function Dialogs() {
  const dialog = usePanels((panels) => panels.dialog);
  return (
    <>
      {dialog && <Asked dialog={dialog} />}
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
    case "createVariant":
      return <NameTree op={dialog.is} tree={dialog.tree} />;
    case "deleteTree":
      return <DeleteTree tree={dialog.tree} />;
    case "declare":
      return <Declare like={dialog.like} declared={dialog.declared} />;
    case "renameKey":
      return <RenameKey edit={dialog.edit} basis={dialog.basis} />;
    case "exportFolder":
      return <ExportFolder />;
    case "saveRun":
      return <SaveRun />;
    case "file":
      return <FileDialog key={dialog.path} path={dialog.path} />;
  }
}

function Notice() {
  const t = useText(text);
  const say = useSay();
  const notice = useEditor((editor) => editor.notice);
  const notify = useEditor((editor) => editor.notify);
  if (notice === null) return null;
  return (
    <div className="notice" role="alert">
      <Icon name="warning" />
      <p>
        <Prose>{say(notice)}</Prose>
      </p>
      <IconButton icon="close" label={t.dismiss} onClick={() => notify(null)} />
    </div>
  );
}
