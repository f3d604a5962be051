import { TreeChangeList } from "../../changes/ChangeLists";
import { useText } from "../../i18n";
import type { ProjectView, TreeView } from "../../protocol";
import { treesByName } from "../../state/lookup";
import { edit } from "../../state/send";
import { Parent } from "../../variants/Parent";
import { Choice, Field } from "../../widgets";
import { text as treesText } from "../trees/text";
import { TREE_KINDS } from "../words";
import { Definitions } from "./Definitions";
import { Fit } from "./Slots";
import { text } from "./text";

/** What the inspector shows while no node is selected. */
export function TreeForm({ project, tree }: { project: ProjectView; tree: TreeView }) {
  const t = useText(text);
  const { kinds } = useText(treesText);
  const summary = treesByName(project.trees).get(tree.name);
  if (!summary) return null;
  return (
    <div className="form">
      <header>
        <h2>{tree.name}</h2>
        {summary.variantOf === null && <p>{t.noNode}</p>}
      </header>
      {summary.variantOf === null ? (
        <>
          <Field label={t.treeKind}>
            {(control) => (
              <Choice
                {...control}
                value={summary.kind}
                options={TREE_KINDS}
                labels={kinds}
                onChoose={(kind) => void edit({ op: "setTreeKind", tree: tree.name, kind })}
              />
            )}
          </Field>
          <Fit project={project} tree={tree} fits={summary.fits} />
        </>
      ) : (
        <Parent project={project} variant={tree.name} of={summary.variantOf} />
      )}
      <dl>
        <dt>{t.file}</dt>
        <dd>{summary.file}</dd>
        <dt>{t.id}</dt>
        <dd>{summary.id ?? t.unset}</dd>
      </dl>
      <TreeChangeList />
      {(["enum", "event", "slot", "declare"] as const).map((sort) => (
        <Definitions key={sort} project={project} sort={sort} />
      ))}
    </div>
  );
}
