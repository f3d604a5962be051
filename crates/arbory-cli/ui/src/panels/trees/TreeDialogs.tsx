import { useState } from "react";
import { flushSync } from "react-dom";
import { runCommand } from "../../commands";
import { useText } from "../../i18n";
import { attempt } from "../../state/send";
import type { Basis } from "../../state/view";
import { Choice, Field, FormDialog, InputField } from "../../widgets";
import { Reach } from "../reach/Reach";
import { closeDialog } from "../state";
import { TREE_KINDS } from "../words";
import { text } from "./text";

export function CreateTrees({ fits }: { fits?: string }) {
  const t = useText(text);
  const [name, setName] = useState("");
  const [kind, setKind] = useState("ai");
  const [count, setCount] = useState("1");

  async function create(basis: Basis) {
    const refusal = await attempt(
      {
        op: "createTrees",
        name: name.trim(),
        kind,
        count: Number(count),
        fits: fits ?? null,
      },
      basis,
    );
    if (refusal !== null) return refusal;
    // The new tree's canvas says to press A, so the focus goes there and not back to the list.
    flushSync(closeDialog);
    runCommand("canvas");
    return null;
  }

  return (
    <FormDialog
      title={fits === undefined ? t.newTree : t.newTreeFor(fits)}
      action={t.create}
      onClose={closeDialog}
      onSubmit={create}
    >
      <InputField label={t.name} required placeholder="guard" value={name} onType={setName} />
      <Field label={t.kind}>
        {(control) => <Choice {...control} value={kind} options={TREE_KINDS} labels={t.kinds} onChoose={setKind} />}
      </Field>
      <InputField
        label={t.count}
        help={t.countHelp}
        type="number"
        min={1}
        max={1000}
        required
        value={count}
        onType={setCount}
      />
    </FormDialog>
  );
}

export function NameTree({ op, tree }: { op: "renameTree" | "duplicateTree" | "createVariant"; tree: string }) {
  const t = useText(text);
  const renaming = op === "renameTree";
  const [name, setName] = useState({ renameTree: tree, duplicateTree: `${tree}_copy`, createVariant: "" }[op]);
  const edit = { op, tree, name: name.trim() };
  return (
    <FormDialog
      title={op === "createVariant" ? t.newVariantOf(tree) : t[op]}
      action={{ renameTree: t.rename, duplicateTree: t.duplicate, createVariant: t.create }[op]}
      onClose={closeDialog}
      onSubmit={(basis) => attempt(edit, basis)}
    >
      <InputField label={t.name} help={renaming ? t.renameHelp : undefined} required value={name} onType={setName} />
      {renaming && edit.name !== tree && <Reach edit={edit} />}
    </FormDialog>
  );
}

export function DeleteTree({ tree }: { tree: string }) {
  const t = useText(text);
  return (
    <FormDialog
      title={t.deleteTree}
      action={t.delete}
      dangerous
      onClose={closeDialog}
      onSubmit={(basis) => attempt({ op: "deleteTree", tree }, basis)}
    >
      <p>{t.deleteQuestion(tree)}</p>
    </FormDialog>
  );
}
