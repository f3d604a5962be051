import type { ComponentProps } from "react";

type Props = {
  value: string;
  options: readonly string[];
  /** What to show for an option, where that is not the option itself. */
  labels?: Record<string, string>;
  onChoose: (option: string) => void;
} & Omit<ComponentProps<"select">, "value" | "onChange">;

/** A select that still shows a value which a file has and the options lack. */
export function Choice({ value, options, labels = {}, onChoose, ...rest }: Props) {
  return (
    <select
      value={value}
      onChange={(event) => {
        onChoose(event.target.value);
      }}
      {...rest}
    >
      {[...new Set([...options, value])].map((option) => (
        <option key={option} value={option}>
          {Object.hasOwn(labels, option) ? labels[option] : option}
        </option>
      ))}
    </select>
  );
}
