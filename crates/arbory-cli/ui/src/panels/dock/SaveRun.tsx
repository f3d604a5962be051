import { useState } from "react";
import { useText } from "../../i18n";
import { attempt } from "../../state/attempt";
import { FormDialog, InputField } from "../../widgets";
import { closeDialog, showDock } from "../state";
import { useSimulation } from "./simulation";
import { text } from "./text";

export function SaveRun() {
  const t = useText(text);
  const { tree, run } = useSimulation();
  const [name, setName] = useState("");
  if (tree === null) return null;

  const save = async () => {
    const refusal = await attempt({ op: "saveRun", tree, name: name.trim(), run });
    if (refusal === null) showDock("tests");
    return refusal;
  };

  return (
    <FormDialog title={t.saveRun} action={t.save} onClose={closeDialog} onSubmit={save}>
      <p>{t.saveRunBody}</p>
      <InputField label={t.testName} required value={name} onType={setName} />
    </FormDialog>
  );
}
