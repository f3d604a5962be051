import { useMemo } from "react";
import { useText } from "../../i18n";
import type { FileView, ProjectView } from "../../protocol";
import { troubledFiles, unsavedPaths } from "../../state/lookup";
import { useEditor } from "../../state/store";
import { Empty, Icon, IconButton, Paged, useRowWindow } from "../../widgets";
import { showDialog } from "../state";
import { text } from "./text";

/** That of a button. */
const ROW_HEIGHT = 28;
const SPARE_ROWS = 10;
const ACTIONS = [
  ["renameTree", "rename"],
  ["duplicateTree", "copy"],
  ["deleteTree", "delete"],
] as const;

/** The files that need attention, and then the trees of a kind, or of every kind if that is empty. */
export function TreeRows({ project: { trees: all, files, problems }, kind }: { project: ProjectView; kind: string }) {
  const t = useText(text);
  const current = useEditor((editor) => editor.tree?.name);
  const open = useEditor((editor) => editor.open);
  const trees = useMemo(() => (kind === "" ? all : all.filter((tree) => tree.kind === kind)), [all, kind]);
  const place = useMemo(() => trees.findIndex(({ name }) => name === current), [trees, current]);
  const broken = useMemo(
    () => new Set(problems.filter(({ severity }) => severity === "error").map(({ tree }) => tree)),
    [problems],
  );
  const [troubled, unsaved] = [troubledFiles(files), unsavedPaths(files)];
  const { list, onScroll, first, end, style } = useRowWindow(trees.length, ROW_HEIGHT, place, SPARE_ROWS);

  if (trees.length + troubled.length === 0) return <Empty>{all.length === 0 ? t.noTrees : t.noneOfKind}</Empty>;
  return (
    <>
      {troubled.length > 0 && <TroubledFiles files={troubled} />}
      <div
        ref={list}
        className="tree-list-rows"
        data-long={end - first < trees.length || undefined}
        onScroll={onScroll}
      >
        <ul className="rows" style={style}>
          {trees.slice(first, end).map(({ name, file, nodes, kind }, offset) => (
            <li key={first + offset} className={name === current ? "current" : undefined}>
              <button
                type="button"
                className="row"
                aria-current={name === current}
                title={[file, t.nodes(nodes), unsaved.has(file) && t.unsaved].filter(Boolean).join(" · ")}
                onClick={() => void open(name)}
              >
                <Icon name={broken.has(name) ? "error" : "tree"} />
                <span className="row-name">{name}</span>
                {unsaved.has(file) && <span className="unsaved-dot" />}
                {name !== current && <small>{t.kinds[kind]}</small>}
              </button>
              {name === current && (
                <span className="tree-actions">
                  {ACTIONS.map(([is, icon]) => (
                    <IconButton key={is} icon={icon} label={t[is]} onClick={() => showDialog({ is, tree: name })} />
                  ))}
                </span>
              )}
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}

function TroubledFiles({ files }: { files: FileView[] }) {
  const t = useText(text);
  return (
    <div className="tree-list-files">
      <Paged items={files}>
        {(shown) => (
          <ul className="rows">
            {shown.map(({ path, clash }) => (
              <li key={path}>
                <button type="button" className="row troubled" onClick={() => showDialog({ is: "file", path })}>
                  <Icon name={clash ? "warning" : "error"} />
                  <span className="row-name">{path}</span>
                  <small>{clash ? t.clashes : t.unreadable}</small>
                </button>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </div>
  );
}
