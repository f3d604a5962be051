import { useState } from "react";
import { useText } from "../../i18n";
import { attempt } from "../../state/send";
import type { Basis } from "../../state/view";
import { FormDialog, InputField } from "../../widgets";
import { closeDialog, showDock } from "../state";
import { useSimulation } from "./simulation";
import { text } from "./text";

export function SaveRun() {
  const t = useText(text);
  const { tree, run, view } = useSimulation();
  const [name, setName] = useState("");
  if (tree === null) return null;

  const save = async (basis: Basis) => {
    const refusal = await attempt({ op: "saveRun", tree, name: name.trim(), run }, basis);
    if (refusal === null) showDock("tests");
    return refusal;
  };

  return (
    <FormDialog title={t.saveRun} action={t.save} onClose={closeDialog} onSubmit={save}>
      <p>{t.saveRunBody}</p>
      <InputField
        label={t.testName}
        help={view && view.agents.length > 1 ? t.testEach(view.agents.length) : undefined}
        required
        value={name}
        onType={setName}
      />
    </FormDialog>
  );
}
