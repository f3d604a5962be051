import { useMemo } from "react";
import { useConflicts, visitConflict } from "../../conflicts/conflicts";
import { useText } from "../../i18n";
import type { ConflictView, FileView, ProjectView } from "../../protocol";
import { unsavedPaths } from "../../state/lookup";
import { openTree } from "../../state/navigation";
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
  const trees = useMemo(() => (kind === "" ? all : all.filter((tree) => tree.kind === kind)), [all, kind]);
  const place = useMemo(() => trees.findIndex(({ name }) => name === current), [trees, current]);
  const broken = useMemo(
    () => new Set(problems.filter(({ severity }) => severity === "error").map(({ tree }) => tree)),
    [problems],
  );
  const conflicts = useConflicts();
  const conflicted = new Set(conflicts.map(({ tree }) => tree));
  const [troubled, unsaved] = [troubledFiles(files, conflicts), unsavedPaths(files)];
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
          {trees.slice(first, end).map(({ name, file, nodes, kind, variantOf }, offset) => (
            <li key={first + offset} className={name === current ? "current" : undefined}>
              <button
                type="button"
                className="row"
                aria-current={name === current}
                title={[file, variantOf === null && t.nodes(nodes), unsaved.has(file) && t.unsaved]
                  .filter(Boolean)
                  .join(" · ")}
                onClick={() => void openTree(name)}
              >
                <Icon
                  name={
                    conflicted.has(name)
                      ? "conflict"
                      : broken.has(name)
                        ? "error"
                        : variantOf === null
                          ? "tree"
                          : "variant"
                  }
                />
                <span className="row-name">{name}</span>
                {unsaved.has(file) && <span className="unsaved-dot" />}
                {conflicted.has(name) ? (
                  <small className="conflicted">{t.conflicted}</small>
                ) : (
                  name !== current && <small>{variantOf === null ? t.kinds[kind] : t.variantOf(variantOf)}</small>
                )}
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

type Troubled = { path: string; conflict?: ConflictView };

/** The files that do not parse, and those with a conflict that is in none of their trees. */
function troubledFiles(files: FileView[], conflicts: ConflictView[]): Troubled[] {
  const outside = new Map(conflicts.filter(({ tree }) => tree === null).map((it) => [it.file, it]));
  return [...[...outside].map(([path, conflict]) => ({ path, conflict })), ...files.filter((file) => file.unreadable)];
}

function TroubledFiles({ files }: { files: Troubled[] }) {
  const t = useText(text);
  return (
    <div className="tree-list-files">
      <Paged items={files}>
        {(shown) => (
          <ul className="rows">
            {shown.map(({ path, conflict }, index) => (
              <li key={index}>
                <button
                  type="button"
                  className="row troubled"
                  onClick={() => (conflict ? visitConflict(conflict) : showDialog({ is: "file", path }))}
                >
                  <Icon name={conflict ? "conflict" : "error"} />
                  <span className="row-name">{path}</span>
                  <small>{conflict ? t.conflicted : t.unreadable}</small>
                </button>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </div>
  );
}
