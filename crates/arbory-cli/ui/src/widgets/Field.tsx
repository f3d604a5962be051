import { useId, type ReactNode } from "react";
import { Prose } from "./Prose";

type Props = {
  label: string;
  /** Where `label` is a word of the file format, what to call it. The word then follows in small type. */
  translation?: string | undefined;
  /** A few words at the end of the label's line, such as a type. */
  tag?: string | undefined;
  help?: string | undefined;
  /** Makes the control, which must take the attributes that tie it to its label and help. */
  children: (control: { id: string; "aria-describedby": string }) => ReactNode;
};

export function Field({ label, translation, tag, help, children }: Props) {
  const id = useId();
  return (
    <div className="field">
      <div className="field-head">
        <label htmlFor={id}>
          {translation ?? label}
          {translation && <small> {label}</small>}
        </label>
        {tag && <span className="field-tag">{tag}</span>}
      </div>
      <div className="field-control">{children({ id, "aria-describedby": `${id}-help` })}</div>
      <p className="field-help" id={`${id}-help`}>
        <Prose>{help ?? ""}</Prose>
      </p>
    </div>
  );
}
