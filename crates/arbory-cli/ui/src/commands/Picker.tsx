import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from "react";
import { Glyph } from "../canvas/Glyph";
import { Refusal } from "../widgets";
import { Keys, Popup } from "./Popup";
import { answer, useQuestion, type Act } from "./questions";

const MOST_SHOWN = 100;

export type Option = {
  name: string;
  detail?: string;
  family?: string;
  keys?: string;
  help?: ReactNode;
  choose: Act;
};

type Props = { title: string; placeholder: string; empty: string; options(query: string): Option[] };

/** A list that narrows as the user types. */
export function Picker({ title, placeholder, empty, options }: Props) {
  const id = useId();
  const refused = useQuestion((question) => question.refused);
  const [{ query, place }, setState] = useState({ query: refused?.typed ?? "", place: 0 });
  const shown = options(query.trim()).slice(0, MOST_SHOWN);
  const active = shown[place];
  useEffect(() => {
    document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: "nearest" });
  }, [id, place, query]);

  const choose = (option: Option) => void answer(query, option.choose);
  const onKeyDown = (event: KeyboardEvent) => {
    const offset = { ArrowDown: 1, ArrowUp: shown.length - 1 }[event.key];
    if (offset !== undefined && active) setState({ query, place: (place + offset) % shown.length });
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
          aria-activedescendant={`${id}-${place}`}
          autoComplete="off"
          spellCheck={false}
          placeholder={placeholder}
          value={query}
          onChange={(event) => setState({ query: event.target.value, place: 0 })}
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
            onPointerMove={() => index !== place && setState({ query, place: index })}
            onClick={() => choose(option)}
          >
            {option.family && <Glyph family={option.family} />}
            <span className="picker-name">{option.name}</span>
            <span className="picker-detail">{option.detail}</span>
            <Keys keys={option.keys} />
          </li>
        ))}
      </ul>
      {(!active || active.help) && <footer>{active ? active.help : empty}</footer>}
    </Popup>
  );
}
