import { useState, type ReactNode } from "react";
import { useText } from "../../i18n";
import { labels, optionLabels } from "../../i18n/labels";
import type { Edit, EnumView, EventView, NewMember, SlotView } from "../../protocol";
import { attempt } from "../../state/send";
import { useEditor } from "../../state/store";
import { Choice, Field, FormDialog, IconButton, InputField } from "../../widgets";
import { Reach, renames } from "../reach/Reach";
import { closeDialog, type DefinitionSort } from "../state";
import { KEEPS } from "../words";
import { declaredParameters, Parameters } from "./Parameters";
import { text } from "./text";
import { TypeChoice } from "./TypeChoice";

/** Declares an enum, an event or a slot, or changes the one with this name. */
export function Define({ sort, name }: { sort: DefinitionSort; name?: string }) {
  // The form keeps what it opened with, and the server merges that with any later change.
  const [all] = useState(useEditor.getState().project?.definitions);
  const named = (it: { name: string }) => it.name === name;
  if (sort === "enum") return <DefineEnum old={all?.enums.find(named)} />;
  if (sort === "event") return <DefineEvent old={all?.events.find(named)} name={name} />;
  return <DefineSlot old={all?.slots.find(named)} />;
}

type FormProps = {
  sort: DefinitionSort;
  old: { name: string; doc: string; declared?: boolean } | undefined;
  /** A name to start from, for one that is used but not yet declared. */
  name?: string;
  /** Its members or parameters. */
  parts?: { was: string | null; name: string }[];
  edit: (heading: { was: string | null; name: string; doc: string }) => Edit;
  children: ReactNode;
};

const EXAMPLES = { enum: "Command", event: "alarm", slot: "job" };

function DefinitionForm({ sort, old, parts = [], edit, children, ...given }: FormProps) {
  const t = useText(text);
  const [name, setName] = useState(old?.name ?? given.name ?? "");
  const [doc, setDoc] = useState(old?.doc ?? "");
  const heading = { was: old?.name ?? null, name: name.trim(), doc };
  const titleOf = old?.declared === false ? t.editEvent : t.editDeclaration;
  return (
    <FormDialog
      title={old ? titleOf(old.name) : t[sort].declare}
      action={old ? t.change : t.declareAction}
      onClose={closeDialog}
      onSubmit={(basis) => attempt(edit(heading), basis)}
    >
      <p>{old ? t.redefineBody : t[sort].body}</p>
      <InputField label={t.keyName} required placeholder={EXAMPLES[sort]} value={name} onType={setName} />
      <InputField label={t.doc} value={doc} onType={setDoc} />
      {children}
      {renames(heading, ...parts) && <Reach edit={edit(heading)} />}
    </FormDialog>
  );
}

const NEW_MEMBER: NewMember = { was: null, name: "" };

function DefineEnum({ old }: { old: EnumView | undefined }) {
  const t = useText(text);
  const [members, setMembers] = useState<NewMember[]>(old?.members.map((name) => ({ was: name, name })) ?? []);
  // There is always an empty box at the end, so that members can be typed one after another.
  const rows = members.at(-1)?.name === "" ? members : [...members, NEW_MEMBER];
  const named = members.map((it) => ({ ...it, name: it.name.trim() })).filter(({ name }) => name !== "");
  return (
    <DefinitionForm
      sort="enum"
      old={old}
      parts={named}
      edit={(heading) => ({ op: "setEnum", ...heading, members: named })}
    >
      <strong>{t.members}</strong>
      {rows.map((member, index) => (
        <div key={index} className="inline-form">
          <input
            spellCheck={false}
            aria-label={t.member(index + 1)}
            placeholder={t.newMember}
            value={member.name}
            onChange={(event) => setMembers(rows.with(index, { ...member, name: event.target.value }))}
          />
          <IconButton
            icon="delete"
            tabIndex={-1}
            label={t.removeMember}
            disabled={index === rows.length - 1}
            onClick={() => setMembers(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
    </DefinitionForm>
  );
}

function DefineEvent({ old, name }: { old: EventView | undefined; name?: string }) {
  const t = useText(text);
  const label = useText(labels);
  const [type, setType] = useState(old?.type ?? "float");
  const [lasts, setLasts] = useState(old?.lasts ?? "");
  const [keep, setKeep] = useState(old?.keep ?? "all");
  const form = { type, lasts, keep };
  return (
    <DefinitionForm sort="event" old={old} name={name} edit={(heading) => ({ op: "setEvent", ...heading, ...form })}>
      <Field label={t.type}>
        {(control) => <TypeChoice {...control} none={t.noValue} value={type} onChoose={setType} />}
      </Field>
      <InputField label={t.lasts} help={t.lastsHelp} placeholder={t.byDefault("1")} value={lasts} onType={setLasts} />
      {/* Only events with values wait in a queue. */}
      {type !== "" && (
        <Field label={t.keep} help={t.keepHelp[keep]}>
          {(control) => (
            <Choice
              {...control}
              value={keep}
              options={KEEPS}
              labels={optionLabels(KEEPS, label.word)}
              onChoose={setKeep}
            />
          )}
        </Field>
      )}
    </DefinitionForm>
  );
}

function DefineSlot({ old }: { old: SlotView | undefined }) {
  const [parameters, setParameters] = useState(old ? declaredParameters(old) : []);
  return (
    <DefinitionForm
      sort="slot"
      old={old}
      parts={parameters}
      edit={(heading) => ({ op: "setSlot", ...heading, parameters })}
    >
      <Parameters parameters={parameters} onChange={setParameters} />
    </DefinitionForm>
  );
}
