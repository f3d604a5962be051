import { inBoth } from "../../i18n";
import type { Translated } from "../../protocol";
import { Refusal } from "../../state/api";
import { persist } from "../../state/persist";
import { refusalIn, submit } from "../../state/send";
import type { Basis } from "../../state/view";
import { showDialog, usePanels, type KeyEdit } from "../state";
import { fetchPreview } from "../usePreview";
import { text } from "./text";

/** Whether the user has a choice: the rename goes beyond its tree, or is possible only if it does not. */
async function needsAsking(edit: KeyEdit): Promise<boolean> {
  const wide = await persist(() => fetchPreview(edit));
  if (wide instanceof Refusal)
    return !((await persist(() => fetchPreview({ ...edit, treeOnly: true }))) instanceof Refusal);
  return wide.reached.some(({ sort, name }) => sort !== "tree" || name !== edit.tree);
}

/** Renames a key, or asks first how far that should reach. `plan` is called when the edit's turn comes. */
export async function renameKey(plan: () => KeyEdit, basis: Basis): Promise<Translated | null> {
  let isUnasked = false;
  const outcome = await submit(async () => {
    const edit = plan();
    if (!(await needsAsking(edit))) return { command: "edit", edits: [edit] };
    // The click that left the box may have opened another form.
    isUnasked = usePanels.getState().dialog !== null;
    if (!isUnasked) showDialog({ is: "renameKey", edit, basis });
    return null;
  }, basis);
  return isUnasked ? inBoth(text, (t) => t.renameReachesFurther) : refusalIn(outcome);
}
