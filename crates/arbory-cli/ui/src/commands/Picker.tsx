import { useEffect, useId, useMemo, useState, type KeyboardEvent, type ReactNode } from "react";
import { Glyph } from "../canvas/Glyph";
import { useText } from "../i18n";
import { Refusal } from "../widgets";
import { MOST_MATCHES } from "./match";
import { Keys, Popup } from "./Popup";
import { answer, useQuestion, type Act } from "./questions";
import { text } from "./text";

export type Option = {
  name: string;
  /** What the name means in the user's language. */
  translation?: string;
  /** It may fit only by chance, so Enter does not choose it until the user has pointed at it. */
  loose?: boolean;
  detail?: string;
  family?: string;
  keys?: string;
  help?: ReactNode;
  choose: Act;
};

type Props = { title: string; placeholder: string; empty: string; options(query: string): Option[] };

/** A list that narrows as the user types. */
export function Picker({ title, placeholder, empty, options }: Props) {
  const t = useText(text);
  const id = useId();
  const refused = useQuestion((question) => question.refused);
  const [query, setQuery] = useState(refused?.typed ?? "");
  const [pointed, setPointed] = useState<number | null>(null);
  const shown = useMemo(() => options(query.trim()).slice(0, MOST_MATCHES), [options, query]);
  const place = pointed ?? (shown[0]?.loose ? -1 : 0);
  const active = shown[place];
  useEffect(() => {
    document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: "nearest" });
  }, [id, place, query]);

  const choose = (option: Option) => void answer(query, option.choose);
  const onKeyDown = (event: KeyboardEvent) => {
    const next = { ArrowDown: place + 1, ArrowUp: (place > 0 ? place : shown.length) - 1 }[event.key];
    if (next !== undefined && shown.length > 0) setPointed(next % shown.length);
    else if (event.key === "Enter" && active) choose(active);
    else return;
    event.preventDefault();
  };

  return (
    <Popup className="picker" aria-label={title}>
      <label>
        <span>{title}</span>
        <input
          role="combobox"
          aria-expanded
          aria-controls={id}
          aria-activedescendant={active && `${id}-${place}`}
          autoComplete="off"
          spellCheck={false}
          placeholder={placeholder}
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setPointed(null);
          }}
          onKeyDown={onKeyDown}
        />
      </label>
      <Refusal reason={refused?.reason ?? null} />
      <ul id={id} role="listbox" aria-label={title} tabIndex={-1}>
        {shown.map((option, index) => (
          <li
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-label={option.name}
            aria-selected={option === active}
            onPointerMove={() => setPointed(index)}
            onClick={() => choose(option)}
          >
            {option.family && <Glyph family={option.family} />}
            <span className="picker-name">
              {option.name}
              {option.translation && <span className="picker-translation"> {option.translation}</span>}
            </span>
            <span className="picker-detail">{option.detail}</span>
            <Keys keys={option.keys} />
          </li>
        ))}
      </ul>
      {(!active || active.help) && <footer>{active ? active.help : shown.length > 0 ? t.onlyLoose : empty}</footer>}
    </Popup>
  );
}
