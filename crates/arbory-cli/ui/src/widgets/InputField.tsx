import type { ComponentProps } from "react";
import { Field } from "./Field";

type Props = {
  label: string;
  help?: string | undefined;
  value: string;
  onType: (value: string) => void;
} & Omit<ComponentProps<"input">, "value">;

/** A labelled input, for forms that are submitted whole. */
export function InputField({ label, help, onType, ...rest }: Props) {
  return (
    <Field label={label} help={help}>
      {(control) => (
        <input
          spellCheck={false}
          autoComplete="off"
          onChange={(event) => {
            onType(event.target.value);
          }}
          {...control}
          {...rest}
        />
      )}
    </Field>
  );
}
