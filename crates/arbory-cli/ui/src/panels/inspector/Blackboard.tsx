import { useRef, useState } from "react";
import { TreeChangeList } from "../../changes/ChangeLists";
import { useText } from "../../i18n";
import { labels, shortLabels } from "../../i18n/labels";
import type { Command, KeyView, ProjectView, Translated, TreeView } from "../../protocol";
import { attempt, edit, refusalIn, send, submit } from "../../state/send";
import { useEditor } from "../../state/store";
import { Choice, Empty, IconButton, noticeRefusal, Refusal, TextBox, useLeaving } from "../../widgets";
import type { KeyEdit } from "../state";
import { SCOPES, valuesOf, zeroOf } from "../words";
import { Definitions } from "./Definitions";
import { renameKey } from "./renaming";
import { text } from "./text";
import { TypeChoice } from "./TypeChoice";
import { useRowIds } from "./useRowIds";

export function Blackboard({ project, tree }: { project: ProjectView; tree: TreeView }) {
  const t = useText(text);
  const names = tree.keys.map(({ name }) => name);
  const ids = useRowIds(names);
  return (
    <div className="form">
      <NewKey tree={tree.name} />
      {tree.keys.length === 0 && <Empty>{t.noKeys}</Empty>}
      {tree.keys.map((key, index) => (
        <KeyRow
          key={ids[index]}
          tree={tree.name}
          names={names}
          index={index}
          shown={key}
          values={valuesOf(key.type, project)}
        />
      ))}
      <TreeChangeList />
      <Definitions project={project} sort="enum" />
    </div>
  );
}

function NewKey({ tree }: { tree: string }) {
  const t = useText(text);
  const [name, setName] = useState("");
  const [type, setType] = useState("float");
  const [refusal, setRefusal] = useState<Translated | null>(null);
  const box = useRef<HTMLInputElement>(null);

  // Half a name is no key, so the browser asks instead.
  useLeaving((event) => {
    if (name.trim()) event.preventDefault();
  });

  async function add() {
    setName("");
    box.current?.focus();
    const reason = await attempt({
      op: "setKey",
      tree,
      key: null,
      name: name.trim(),
      type,
      scope: "agent",
      default: "",
    });
    // The box was emptied for the next key, which the user may have begun to type.
    if (reason !== null && box.current?.value !== "") return noticeRefusal(name, reason);
    if (reason !== null) setName(name);
    setRefusal(reason);
  }

  return (
    <form
      className="inline-form new-key"
      onSubmit={(event) => {
        event.preventDefault();
        void add();
      }}
    >
      <input
        ref={box}
        required
        spellCheck={false}
        aria-label={t.newKey}
        placeholder={t.newKey}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <TypeChoice value={type} onChoose={setType} />
      <button type="submit" aria-label={t.addKey}>
        {t.add}
      </button>
      <Refusal reason={refusal} />
    </form>
  );
}

type RowProps = { tree: string; names: string[]; index: number; shown: KeyView; values: string[] | undefined };

function KeyRow({ tree, names, index, shown, values }: RowProps) {
  const t = useText(text);
  const label = useText(labels);

  // The key is read when the edit's turn comes, so that quick changes to two fields both hold.
  const editFor = (changes: Partial<KeyView>): KeyEdit => {
    const open = useEditor.getState().tree;
    const keys = open?.name === tree ? open.keys : [];
    // A new name in its place means that it has just been renamed. An old one means that it has gone.
    const renamed = keys.find(({ name }, place) => place === index && !names.includes(name));
    const key = keys.find(({ name }) => name === shown.name) ?? renamed ?? shown;
    const { name, type, scope, default: value } = { ...key, ...changes };
    return { op: "setKey", tree, key: key.name, name, type, scope, default: value };
  };
  const changing = (changes: Partial<KeyView>) => (): Command => ({ command: "edit", edits: [editFor(changes)] });
  const change = (changes: Partial<KeyView>) => send(changing(changes));

  return (
    <div className="key-row" role="group" aria-label={shown.name}>
      <div>
        <TextBox
          className="key-name"
          aria-label={t.keyName}
          value={shown.name}
          onCommit={(name, basis) => renameKey(() => editFor({ name: name.trim() }), basis)}
        />
        <small>{t.uses(shown.uses)}</small>
        <IconButton
          icon="delete"
          label={t.deleteKey(shown.name)}
          onClick={() => void edit({ op: "deleteKey", tree, key: shown.name })}
        />
      </div>
      <div>
        <TypeChoice value={shown.type} onChoose={(type) => void change({ type })} />
        <Choice
          aria-label={t.scope}
          title={`${shown.scope}: ${t.scopes[shown.scope] ?? ""}`}
          value={shown.scope}
          options={SCOPES}
          labels={shortLabels(SCOPES, label.word)}
          onChoose={(scope) => void change({ scope })}
        />
        {values ? (
          <Choice
            className="key-default"
            aria-label={t.default}
            title={t.default}
            value={shown.default}
            options={["", ...values]}
            labels={{ "": t.zero(values[0] ?? "") }}
            onChoose={(value) => void change({ default: value })}
          />
        ) : (
          <TextBox
            className="code"
            aria-label={t.default}
            title={t.default}
            placeholder={zeroOf(shown.type)}
            value={shown.default}
            onCommit={async (value, basis) => refusalIn(await submit(changing({ default: value }), basis))}
          />
        )}
      </div>
    </div>
  );
}
