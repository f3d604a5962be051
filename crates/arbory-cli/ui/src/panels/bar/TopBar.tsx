import { useCommand } from "../../commands";
import { DebugButton } from "../../debugger";
import { usePreferences, useText } from "../../i18n";
import { unsavedPaths } from "../../state/lookup";
import { useEditor } from "../../state/store";
import { Icon, IconButton } from "../../widgets";
import { showDialog, showDock } from "../state";
import "./bar.css";
import { text } from "./text";

/** How many unsaved files the tooltip names. */
const MOST_NAMED = 20;

const undo = () => void useEditor.getState().send({ command: "undo" });
const redo = () => void useEditor.getState().send({ command: "redo" });

/** Saves or exports, and if that is refused, shows what stands in the way. */
async function write(command: "save" | "export") {
  if (await useEditor.getState().send({ command })) return;
  const { project, notify } = useEditor.getState();
  const clash = project?.files.find((file) => file.clash);
  if (clash) {
    notify(null);
    showDialog({ is: "file", path: clash.path });
  } else if (command === "export" && project?.export.state === "blocked") {
    showDock("problems");
  }
}

const save = () => void write("save");
const exportAll = () => void write("export");

export function TopBar() {
  const t = useText(text);
  const project = useEditor((editor) => editor.project);
  const connection = useEditor((editor) => editor.connection);
  const { language, theme, setLanguage, setTheme } = usePreferences();
  const unsaved = project ? [...unsavedPaths(project.files)] : [];

  useCommand({ id: "save", keys: ["Mod+S"], label: t.save, run: save });
  useCommand({ id: "undo", keys: ["Mod+Z"], label: t.undo, run: undo });
  useCommand({ id: "redo", keys: ["Mod+Shift+Z", "Mod+Y"], label: t.redo, run: redo });
  useCommand({ id: "export", keys: ["Mod+E"], label: t.export, run: exportAll });

  return (
    <header className="top-bar">
      <div className="top-bar-row">
        <h1>
          <Icon name="tree" />
          Arbory
        </h1>
        <IconButton icon="undo" label={t.undo} disabled={!project?.canUndo} onClick={undo} />
        <IconButton icon="redo" label={t.redo} disabled={!project?.canRedo} onClick={redo} />
        <span className="top-bar-folder" title={project?.folder}>
          {project?.folder}
        </span>
        {project && (
          <>
            <DebugButton />
            <button
              type="button"
              title={[...unsaved.slice(0, MOST_NAMED), ...(unsaved.length > MOST_NAMED ? ["…"] : [])].join("\n")}
              onClick={save}
            >
              {t.save}{" "}
              <span className="state" data-state={unsaved.length > 0 || connection !== "live" ? "stale" : "fresh"}>
                {connection !== "live" ? t.offline : unsaved.length > 0 ? t.unsaved(unsaved.length) : t.saved}
              </span>
            </button>
            <button
              type="button"
              title={[t.exportTo(project.export.folder), ...project.export.detail].join("\n")}
              onClick={exportAll}
            >
              {t.export}{" "}
              <span className="state" data-state={project.export.state}>
                {t.exportState[project.export.state]}
              </span>
            </button>
          </>
        )}
        <button
          type="button"
          className="quiet"
          title={t.switchLanguage}
          onClick={() => {
            setLanguage(language === "en" ? "zh" : "en");
          }}
        >
          {t.otherLanguage}
        </button>
        <IconButton
          icon={theme === "dark" ? "sun" : "moon"}
          label={theme === "dark" ? t.toLight : t.toDark}
          onClick={() => {
            setTheme(theme === "dark" ? "light" : "dark");
          }}
        />
      </div>
      {connection !== "live" && (
        <p className="banner" role="alert">
          <Icon name="warning" />
          {t[connection]}
        </p>
      )}
    </header>
  );
}
