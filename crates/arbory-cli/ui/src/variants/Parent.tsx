import { useText } from "../i18n";
import type { ProjectView } from "../protocol";
import { treeNames } from "../state/lookup";
import { edit } from "../state/send";
import { Choice, Field } from "../widgets";
import { text } from "./text";

/** Says what a variant is a variant of. */
export function Parent({ project, variant, of }: { project: ProjectView; variant: string; of: string }) {
  const t = useText(text);
  return (
    <Field label={t.parent} help={t.parentHelp}>
      {(control) => (
        <Choice
          {...control}
          value={of}
          options={treeNames(project.trees).filter((name) => name !== variant)}
          onChoose={(of) => void edit({ op: "setParent", tree: variant, of })}
        />
      )}
    </Field>
  );
}
