import { create } from "zustand";
import { useText } from "../i18n";
import { modelOf } from "../state/model";
import { edit } from "../state/send";
import { useEditor } from "../state/store";
import { IconButton, Prose } from "../widgets";
import { Keys } from "./Popup";
import { runCommand, useCommand } from "./registry";
import { text } from "./text";

const SHORTCUT = "Shift+V";

/** The latest paste, and the keys that its tree lacked. */
export const usePasted = create(() => ({ tree: "", text: "", nodes: [] as number[], keys: [] as string[] }));

/** Offers to bring the keys of the latest paste, for as long as its nodes are there without them. */
export function MissingKeys() {
  const pasted = usePasted();
  const model = useEditor(modelOf);
  if (model?.tree.name !== pasted.tree || model.all(pasted.nodes).length === 0) return null;
  const missing = pasted.keys.filter((key) => !model.tree.keys.some(({ name }) => name === key));
  return missing.length > 0 && <Offer keys={missing} />;
}

function bring() {
  const { tree, text } = usePasted.getState();
  runCommand("canvas");
  void edit({ op: "bringKeys", tree, text });
}

function Offer({ keys }: { keys: string[] }) {
  const t = useText(text);
  useCommand({ id: "bringKeys", keys: SHORTCUT, group: "edit", label: t.bringKeys, run: bring });
  return (
    <div className="missing-keys floating" role="status">
      <span>
        <Prose>{t.missingKeys(keys.map((key) => `\`${key}\``))}</Prose>
      </span>
      <button type="button" className="primary" aria-label={t.bringKeys} onClick={bring}>
        {t.bringKeys} <Keys keys={SHORTCUT} />
      </button>
      <IconButton icon="close" label={t.leaveKeys} onClick={() => usePasted.setState({ keys: [] })} />
    </div>
  );
}
