import { useState } from "react";
import { useCommand } from "../../commands";
import { useText } from "../../i18n";
import { refusalIn, submit } from "../../state/send";
import { useEditor } from "../../state/store";
import { FormDialog, Icon, InputField } from "../../widgets";
import { closeDialog, showDialog } from "../state";
import { text } from "./text";

/** The way from one absolute path to another. There is none to another drive. */
function relative(from: string, to: string): string {
  const stepsOf = (path: string) => path.replace(/[\\/]$/, "").split(/[\\/]/);
  const [start, end] = [stepsOf(from), stepsOf(to)];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared += 1;
  if (shared === 0) return to;
  return [...start.slice(shared).map(() => ".."), ...end.slice(shared)].join("/") || ".";
}

/** The export's folder as the project states it. It is empty if `arbory.kdl` cannot be read. */
function useExportFolder(): string {
  return useEditor(({ folder, project }) => (project?.export.folder ? relative(folder, project.export.folder) : ""));
}

const choose = () => showDialog({ is: "exportFolder" });

export function ExportFolderButton() {
  const t = useText(text);
  const folder = useExportFolder();
  useCommand({ id: "exportFolder", keys: [], label: t.chooseFolder, run: choose });
  return (
    <button
      type="button"
      className="quiet export-folder"
      aria-label={t.chooseFolder}
      title={`${t.chooseFolder}\n${folder}`}
      onClick={choose}
    >
      <Icon name="folder" />
      <span>{folder}</span>
    </button>
  );
}

export function ExportFolder() {
  const t = useText(text);
  const [folder, setFolder] = useState(useExportFolder());
  return (
    <FormDialog
      title={t.chooseFolder}
      action={t.useFolder}
      onClose={closeDialog}
      onSubmit={() => submit({ command: "setExportFolder", folder }).then(refusalIn)}
    >
      <InputField label={t.folder} help={t.folderHelp} required value={folder} onType={setFolder} />
    </FormDialog>
  );
}
