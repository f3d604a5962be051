import { useText } from "../../i18n";
import type { ProjectView, SlotView, TreeView } from "../../protocol";
import { treesBySlot } from "../../state/lookup";
import { openTree } from "../../state/navigation";
import { edit } from "../../state/send";
import { Choice, Empty, Field, Icon, IconButton, Paged } from "../../widgets";
import { showDialog } from "../state";
import { walkList } from "../walkList";
import { text } from "./text";

/** Says which slot a tree fits, and offers the slot's parameters that the tree has no keys for. */
export function Fit({ project, tree, fits }: { project: ProjectView; tree: TreeView; fits: string | null }) {
  const t = useText(text);
  const { slots } = project.definitions;
  if (slots.length === 0 && fits === null) return null;
  const parameters = slots.find(({ name }) => name === fits)?.parameters ?? [];
  const missing = parameters.filter(({ name }) => !tree.keys.some((key) => key.name === name));
  return (
    <>
      <Field label={t.fits}>
        {(control) => (
          <Choice
            {...control}
            value={fits ?? ""}
            options={["", ...slots.map(({ name }) => name)]}
            labels={{ "": t.unset }}
            onChoose={(slot) => void edit({ op: "setFit", tree: tree.name, slot: slot || null })}
          />
        )}
      </Field>
      {missing.map(({ name, type, default: value }) => (
        <button
          key={name}
          type="button"
          onClick={() =>
            void edit({
              op: "setKey",
              tree: tree.name,
              key: null,
              name,
              type: type ?? "",
              scope: "param",
              default: value ?? "",
            })
          }
        >
          {t.takeParameter(name)}
        </button>
      ))}
    </>
  );
}

/** The trees that fit a slot, to open or add to. */
export function FittingTrees({ project, slot }: { project: ProjectView; slot: SlotView }) {
  const t = useText(text);
  const trees = treesBySlot(project.trees).get(slot.name) ?? [];
  return (
    <section className="definitions" aria-label={t.fitting}>
      <h3>
        {t.fitting}
        <IconButton
          icon="add"
          label={t.newFitting(slot.name)}
          onClick={() => showDialog({ is: "createTrees", fits: slot.name })}
        />
      </h3>
      {trees.length === 0 && <Empty>{t.noFitting}</Empty>}
      <Paged items={trees}>
        {(shown) => (
          <ul className="rows" onKeyDown={walkList}>
            {shown.map((name) => (
              <li key={name}>
                <button type="button" className="row" onClick={() => void openTree(name)}>
                  <Icon name="tree" />
                  <span className="row-name">{name}</span>
                  <small>{t.openCallee}</small>
                </button>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}
