import { showConflicts } from "../../conflicts/conflicts";
import { inBoth } from "../../i18n";
import { unsavedPaths } from "../../state/lookup";
import { inTurn } from "../../state/queue";
import { refusalIn, submit } from "../../state/send";
import { useEditor } from "../../state/store";
import { refresh } from "../../state/view";
import { showDock } from "../state";
import { text } from "./text";

const MOST_NAMED = 20;

/** The first of the unsaved files. */
export function namedPaths(paths: ReadonlySet<string>): string[] {
  return [...[...paths].slice(0, MOST_NAMED), ...(paths.size > MOST_NAMED ? ["…"] : [])];
}

/** Saves or exports, and if that is refused, shows what stands in the way. */
async function write(command: "save" | "export") {
  const reason = refusalIn(await submit({ command }));
  if (!reason) return;
  // A save that is refused has still written every file that it could.
  await inTurn(refresh);
  const { project, notify } = useEditor.getState();
  if (!project) return;
  const left = unsavedPaths(project.files);
  // The server's reason names only the first file.
  notify(left.size > 1 ? inBoth(text, (t, language) => `${reason[language]}\n${t.left(namedPaths(left))}`) : reason);
  if (project.conflicts.length > 0) showConflicts();
  else if (command === "export" && project.export.state === "blocked") showDock("problems");
}

export const save = () => write("save");
export const exportAll = () => write("export");
