import { useCommand } from "../../commands";
import { ConflictCount } from "../../conflicts/ConflictCount";
import { DebugButton } from "../../debugger";
import { usePreferences, useSay, useText } from "../../i18n";
import { unsavedPaths } from "../../state/lookup";
import { send } from "../../state/send";
import { useEditor } from "../../state/store";
import { Icon, IconButton } from "../../widgets";
import "./bar.css";
import { ExportFolderButton } from "./ExportFolder";
import { text } from "./text";
import { exportAll, namedPaths, save } from "./writing";

const undo = () => void send({ command: "undo" });
const redo = () => void send({ command: "redo" });

export function TopBar() {
  const t = useText(text);
  const say = useSay();
  const project = useEditor((editor) => editor.project);
  const folder = useEditor((editor) => editor.folder);
  const connection = useEditor((editor) => editor.connection);
  const { language, theme, setLanguage, setTheme } = usePreferences();
  const unsaved = unsavedPaths(project?.files ?? []);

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
        <span className="top-bar-folder" title={folder}>
          {folder}
        </span>
        {project && (
          <>
            <DebugButton />
            <ConflictCount />
            <button type="button" title={namedPaths(unsaved).join("\n")} onClick={save}>
              {t.save}{" "}
              <span className="state" data-state={unsaved.size > 0 || connection !== "live" ? "stale" : "fresh"}>
                {connection !== "live" ? t.offline : unsaved.size > 0 ? t.unsaved(unsaved.size) : t.saved}
              </span>
            </button>
            <button
              type="button"
              title={[t.exportTo(project.export.folder), ...project.export.detail.map(say)].join("\n")}
              onClick={exportAll}
            >
              {t.export}{" "}
              <span className="state" data-state={project.export.state}>
                {t.exportState[project.export.state]}
              </span>
            </button>
            <ExportFolderButton />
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
