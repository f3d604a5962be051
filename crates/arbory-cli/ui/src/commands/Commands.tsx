import "./commands.css";
import { useText } from "../i18n";
import { modelOf } from "../state/model";
import { useEditor } from "../state/store";
import { useClipboard } from "./clipboard";
import { context } from "./context";
import { extract, setText } from "./editing";
import { Menu } from "./Menu";
import { CommandPicker, KindPicker, ParentPicker } from "./pickers";
import { Prompt } from "./Prompt";
import { ask, useQuestion, type Topic } from "./questions";
import { useCommands } from "./registry";
import { Shortcuts } from "./Shortcuts";
import { treeCommands } from "./table";
import { text } from "./text";

function TreeCommands() {
  useCommands(treeCommands(useText(text)));
  useClipboard();
  return null;
}

function Question({ topic }: { topic: Topic }) {
  const t = useText(text);
  const at = useQuestion((question) => question.at);
  // A reply may change the selection while the question is open.
  const now = context(useEditor((editor) => editor.selection));
  if (topic === "shortcuts") return <Shortcuts />;
  if (topic === "command") return <CommandPicker now={now} />;
  if (!now) return null;
  switch (topic) {
    case "menu":
      return at && <Menu at={at} onNode={now.node !== undefined} />;
    case "parent":
      return <ParentPicker now={now} />;
    case "name":
      return (
        <Prompt
          title={t.rename}
          hint={t.clearHint}
          initial={now.node?.name ?? ""}
          submit={(name, basis) => setText("name", name, basis)}
        />
      );
    case "note":
      return (
        <Prompt
          title={t.note}
          hint={t.clearHint}
          initial={now.node?.note ?? ""}
          submit={(note, basis) => setText("note", note, basis)}
        />
      );
    case "extract":
      return <Prompt title={t.extractTitle} hint={t.extractHint} initial="" submit={extract} />;
    default:
      return <KindPicker now={now} use={topic} at={at} />;
  }
}

/** Offers the canvas's commands, and shows whatever one of them asks. */
export function Commands() {
  const t = useText(text);
  const topic = useQuestion((question) => question.topic);
  const hasNodes = useEditor((editor) => modelOf(editor)?.isVariant === false);
  useCommands([
    { id: "palette", keys: "Mod+K", label: t.palette, run: () => ask("command") },
    { id: "shortcuts", keys: ["?", "F1"], label: t.shortcuts, run: () => ask("shortcuts") },
  ]);
  return (
    <>
      {hasNodes && <TreeCommands />}
      {topic && <Question key={topic} topic={topic} />}
    </>
  );
}
