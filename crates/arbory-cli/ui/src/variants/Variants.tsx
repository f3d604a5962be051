import { useRef } from "react";
import { useCommand } from "../commands";
import { text as commandText } from "../commands/text";
import { useSay, useText } from "../i18n";
import { labels } from "../i18n/labels";
import { showDialog, showInspector } from "../panels/state";
import { useAnswer } from "../panels/useAnswer";
import type { VariantRow, VariantTable } from "../protocol";
import { baseOf } from "../state/lookup";
import type { Model } from "../state/model";
import { openTree } from "../state/navigation";
import { showStage } from "../state/stage";
import { Empty, Icon, IconButton, Paged } from "../widgets";
import { Cell } from "./Cell";
import { text } from "./text";
import "./variants.css";

const INDENT = 14;
const DEEPEST_INDENT = 6;

function RowHead({ model, row, base }: { model: Model; row: VariantRow; base: string | undefined }) {
  const t = useText(text);
  const say = useSay();
  const { name, depth } = row;
  const errors = model.project.problems.filter((it) => it.tree === name && it.severity === "error" && name !== base);

  async function open(tree: string) {
    showStage({ is: "variants" }, tree);
    await openTree(tree);
  }

  async function remove() {
    // Otherwise the page would go to the project's first tree.
    if (name === model.tree.name && base !== undefined) await open(base);
    showDialog({ is: "deleteTree", tree: name });
  }

  return (
    <th scope="row">
      <div style={{ paddingInlineStart: INDENT * Math.min(depth, DEEPEST_INDENT) }}>
        <button
          type="button"
          className="row"
          title={errors.map((it) => say(it.message)).join("\n") || name}
          onClick={() => void open(name)}
        >
          <Icon name={errors.length > 0 ? "error" : name === base ? "tree" : "variant"} />
          <span className="row-name">{name}</span>
        </button>
        <span className="variant-actions">
          <IconButton
            icon="add"
            label={t.addTo(name)}
            onClick={() => showDialog({ is: "createVariant", tree: name })}
          />
          {name !== base && (
            <>
              <IconButton
                icon="rename"
                label={t.rename(name)}
                onClick={() => showDialog({ is: "renameTree", tree: name })}
              />
              <IconButton icon="delete" label={t.delete(name)} onClick={() => void remove()} />
            </>
          )}
        </span>
      </div>
    </th>
  );
}

function Table({
  model,
  table: { constants, rows },
  base,
}: {
  model: Model;
  table: VariantTable;
  base: string | undefined;
}) {
  const t = useText(text);
  const label = useText(labels);
  return (
    <Paged items={rows}>
      {(shown) => (
        <table aria-label={t.variants}>
          <thead>
            <tr>
              <td />
              {constants.map(({ name, type }) => (
                <th key={name} scope="col">
                  {name}{" "}
                  <small data-unknown={type === null || undefined}>
                    {type === null ? t.unknown : (label.type(type) ?? type)}
                  </small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={row.name} aria-current={row.name === model.tree.name}>
                <RowHead model={model} row={row} base={base} />
                {constants.map((constant, column) => {
                  const cell = row.cells[column];
                  return (
                    cell && (
                      <Cell
                        key={constant.name}
                        project={model.project}
                        row={row.name}
                        isBase={row.name === base}
                        constant={constant}
                        cell={cell}
                      />
                    )
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}

/** A tree and its variants, with a row for each and a column for each constant. */
export function Variants({ model }: { model: Model }) {
  const t = useText(text);
  const { tree, project } = model;
  const { answer: table } = useAnswer<VariantTable>(`/api/variants?${new URLSearchParams({ tree: tree.name })}`);
  const base = baseOf(project.trees, tree.name)?.name;
  const surface = useRef<HTMLElement>(null);
  useCommand({ id: "canvas", keys: "F6", label: useText(commandText).canvas, run: () => surface.current?.focus() });

  function showBase(name: string) {
    showStage({ is: "tree" }, name);
    void openTree(name);
  }

  const hasConstants = table?.constants.some(({ type }) => type !== null);
  return (
    <section ref={surface} className="variants" aria-label={t.variants} tabIndex={-1}>
      <header>
        <h2>{base === undefined ? tree.name : t.title(base)}</h2>
        {base !== undefined && hasConstants && (
          <button type="button" className="primary" onClick={() => showDialog({ is: "createVariant", tree: base })}>
            {t.add}
          </button>
        )}
        {base !== undefined && model.isVariant && (
          <button type="button" onClick={() => showBase(base)}>
            {t.showNodes}
          </button>
        )}
      </header>
      {table && base !== undefined && !hasConstants ? (
        <Empty>
          {t.noConstants}{" "}
          <button
            type="button"
            className="link"
            onClick={() => void openTree(base).then(() => showInspector("blackboard"))}
          >
            {t.toBlackboard}
          </button>
        </Empty>
      ) : (
        <p>{base === undefined ? t.noBase : t.help}</p>
      )}
      <div className="variant-rows">
        {table && table.constants.length + table.rows.length > 1 && <Table model={model} table={table} base={base} />}
      </div>
    </section>
  );
}
