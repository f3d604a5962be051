import { useState } from "react";
import { useText } from "../../i18n";
import { attempt } from "../../state/send";
import type { Basis } from "../../state/view";
import { FormDialog, InputField } from "../../widgets";
import { Reach } from "../reach/Reach";
import { closeDialog, type KeyEdit } from "../state";
import { text } from "./text";

/** Shows what a key's new name would reach, and offers to keep it to this tree. */
export function RenameKey({ edit: typed, basis }: { edit: KeyEdit; basis: Basis }) {
  const t = useText(text);
  const [name, setName] = useState(typed.name);
  const [treeOnly, setTreeOnly] = useState(false);
  const edit = { ...typed, name: name.trim(), treeOnly };
  return (
    <FormDialog
      title={t.renameKey(typed.key ?? "")}
      action={t.rename}
      onClose={closeDialog}
      onSubmit={() => attempt(edit, basis)}
    >
      <InputField label={t.keyName} required value={name} onType={setName} />
      <div className="tree-only">
        <label>
          <input type="checkbox" checked={treeOnly} onChange={(event) => setTreeOnly(event.target.checked)} />
          {t.treeOnly}
        </label>
        <p className="field-help">{t.treeOnlyHelp}</p>
      </div>
      <Reach edit={edit} />
    </FormDialog>
  );
}
