import { useState, type ReactNode } from "react";
import { runCommand } from "../../commands";
import { useText } from "../../i18n";
import { labels, optionLabels, withWord } from "../../i18n/labels";
import type { ParameterView } from "../../protocol";
import { treeNames } from "../../state/lookup";
import { Choice, Field, TextBox } from "../../widgets";
import { propertyOf } from "./fields";
import { chooseProperty, setProperty, type Place } from "./setProperty";
import { suggestionsFor } from "./suggestions";
import { text } from "./text";

export function returnToCanvas() {
  runCommand("canvas");
}

type Props = { place: Place; parameter: ParameterView };
type FieldProps = Props & { translation?: string | undefined; children?: ReactNode };

/** One of a node's properties, with the control that suits its form, and any children after that. */
export function PropertyField({ place, parameter, translation, children }: FieldProps) {
  const t = useText(text);
  const label = useText(labels);
  const { name, form, type, required, output } = parameter;
  const tag = [type === null ? t.forms[form] : withWord(type, label.type), output && t.output, required && t.required]
    .filter(Boolean)
    .join(" · ");
  const Control = form === "word" || form === "tree" || form === "slot" ? WordControl : ValueControl;
  return (
    <Field label={form === "slot" ? form : name} translation={translation} tag={tag} help={parameter.help}>
      {(control) => (
        <>
          <Control place={place} parameter={parameter} {...control} />
          {children}
        </>
      )}
    </Field>
  );
}

function WordControl({ place, parameter, ...control }: Props) {
  const t = useText(text);
  const label = useText(labels);
  const { name, form, words } = parameter;
  const { trees, definitions } = place.project;
  const options = form === "word" ? words : form === "tree" ? treeNames(trees) : definitions.slots.map((it) => it.name);
  return (
    <Choice
      {...control}
      data-property={name}
      value={propertyOf(place.node, name)?.text ?? ""}
      options={["", ...options]}
      labels={{
        ...optionLabels(words, label.word),
        "": parameter.default ? t.byDefault(withWord(parameter.default, label.word)) : t.unset,
      }}
      onChoose={(word) => chooseProperty(place, name, word || null)}
    />
  );
}

function ValueControl({ place, parameter, ...control }: Props) {
  const t = useText(text);
  const { name, form, type } = parameter;
  const property = propertyOf(place.node, name);
  const [marked, setMarked] = useState(false);

  // Only where text is a possible value can the same letters be either that or an expression.
  const ambiguous = form === "value" && type === "string";
  const expr = ambiguous && (property?.expr ?? marked);
  const suggest = (word: string) => suggestionsFor(parameter, place, t, word);
  const suggests = (!ambiguous || expr) && suggest("").length > 0;

  function toggle() {
    setMarked(!expr);
    if (property) chooseProperty(place, name, property.text, !expr);
  }

  function commit(typed: string, gesture: string) {
    setMarked(expr);
    // A property that no kind describes would take its field with it if it were removed.
    const kept = typed !== "" || (form === "value" && type === null);
    return setProperty(place, name, kept ? typed : null, expr, gesture);
  }

  return (
    <>
      <TextBox
        {...control}
        live
        className="code"
        data-property={name}
        value={property?.text ?? ""}
        placeholder={parameter.default ?? ""}
        suggestions={suggests ? suggest : undefined}
        onCommit={commit}
        onLeave={returnToCanvas}
      />
      {ambiguous && (
        <button
          type="button"
          className="expression-toggle"
          aria-pressed={expr}
          aria-label={t.asExpression(name)}
          title={t.asExpression(name)}
          onClick={toggle}
        >
          ƒx
        </button>
      )}
    </>
  );
}
