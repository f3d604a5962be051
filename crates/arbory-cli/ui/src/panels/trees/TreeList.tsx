import { useRef, useState } from "react";
import { useCommand } from "../../commands";
import { useText } from "../../i18n";
import { useEditor } from "../../state/store";
import { Choice, IconButton } from "../../widgets";
import { chooseImport } from "../import/importing";
import { text as importText } from "../import/text";
import { showDialog } from "../state";
import { walkList } from "../walkList";
import { TREE_KINDS } from "../words";
import { Hits } from "./Hits";
import { text } from "./text";
import { TreeRows } from "./TreeRows";
import "./trees.css";

function newTree() {
  showDialog({ is: "createTrees" });
}

export function TreeList() {
  const t = useText(text);
  const importLabel = useText(importText).import;
  const project = useEditor((editor) => editor.project);
  const [query, setQuery] = useState("");
  const [kind, setKind] = useState("");
  const search = useRef<HTMLInputElement>(null);

  useCommand({ id: "newTree", keys: ["Alt+N"], label: t.newTree, run: newTree });
  useCommand({
    id: "search",
    keys: ["Mod+Shift+F"],
    label: t.search,
    run: () => search.current?.select(),
  });

  return (
    <nav className="tree-list" aria-label={t.trees} onKeyDown={walkList}>
      <div className="panel-head">
        <h2>{t.trees}</h2>
        <Choice
          aria-label={t.filter}
          value={kind}
          options={["", ...TREE_KINDS]}
          labels={{ "": t.allKinds, ...t.kinds }}
          onChoose={setKind}
        />
        <IconButton icon="import" label={importLabel} onClick={chooseImport} />
        <IconButton icon="add" label={t.newTree} onClick={newTree} />
      </div>
      <input
        ref={search}
        type="search"
        aria-label={t.search}
        placeholder={t.search}
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
        }}
      />
      {project && query.trim() && (
        <div className="tree-list-rows">
          <Hits project={project} query={query.trim()} kind={kind} />
        </div>
      )}
      {project && !query.trim() && <TreeRows project={project} kind={kind} />}
    </nav>
  );
}
