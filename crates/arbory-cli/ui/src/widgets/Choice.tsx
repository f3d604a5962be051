import type { ComponentProps } from "react";
import { inBoth } from "../i18n";
import { text } from "./text";
import { TextBox } from "./TextBox";
import type { Suggest } from "./useOffers";

/** A longer list is slow to draw, and too long to read through. */
const MOST_LISTED = 200;
const MOST_MATCHES = 50;

type Props = {
  value: string;
  options: readonly string[];
  /** What to show for an option, where that is not the option itself. */
  labels?: Record<string, string>;
  onChoose: (option: string) => void;
} & Pick<ComponentProps<"select">, "id" | "className" | "title" | "disabled" | "aria-label" | "aria-describedby">;

/** A select that still shows a value which a file has and the options lack. With very many options, it is a search box. */
export function Choice(props: Props) {
  const { value, options, labels = {}, onChoose, ...rest } = props;
  if (options.length > MOST_LISTED) return <SearchedChoice {...props} />;
  return (
    <select
      value={value}
      onChange={(event) => {
        onChoose(event.target.value);
      }}
      {...rest}
    >
      {[...new Set([...options, value])].map((option) => (
        <option key={option} value={option} title={option}>
          {Object.hasOwn(labels, option) ? labels[option] : option}
        </option>
      ))}
    </select>
  );
}

function SearchedChoice({ options, labels = {}, onChoose, ...rest }: Props) {
  const search: Suggest = (typed, caret) => {
    const lower = caret === null ? "" : typed.toLowerCase();
    const matches = options
      .filter((option) => option !== "" && option.toLowerCase().includes(lower))
      .slice(0, MOST_MATCHES)
      .map((option) => {
        const label = Object.hasOwn(labels, option) ? (labels[option] ?? "") : "";
        return { text: option, detail: { en: label, zh: label }, fits: true };
      });
    return Promise.resolve({ start: 0, end: typed.length, matches });
  };
  const commit = (typed: string) => {
    if (!options.includes(typed)) return Promise.resolve(inBoth(text, (t) => t.notListed));
    onChoose(typed);
    return Promise.resolve(null);
  };
  return <TextBox whole placeholder={labels[""]} suggest={search} onCommit={commit} {...rest} />;
}
