import { useId, useRef, useState, type ComponentProps, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { useText } from "../i18n";
import { alternatives, complete, suggested, type Completion, type Suggestion, type Suggestions } from "./completion";
import { Refusal } from "./Refusal";
import { text } from "./text";
import { useDraft, type Commit } from "./useDraft";

type Props = {
  value: string;
  onCommit: Commit;
  /** Commit at each pause in the typing, not only at its end. */
  live?: boolean;
  suggestions?: Suggestions;
  /** The value is one of the suggestions, and not an expression. Choosing one commits it. */
  whole?: boolean;
  /** Called once Enter or Escape has ended the typing. */
  onLeave?: () => void;
} & Omit<ComponentProps<"textarea">, "value">;

function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

/**
 * One line of text, which wraps and grows. Enter or leaving commits it and Escape reverts it.
 * Tab completes a word, and the down arrow lists the whole values that fit.
 */
export function TextBox({ value, onCommit, live = false, suggestions, whole = false, onLeave, ...rest }: Props) {
  const t = useText(text);
  const draft = useDraft(value, onCommit, live);
  const box = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [offer, setOffer] = useState<Completion | null>(null);
  const [active, setActive] = useState(-1);
  const matches = offer?.matches ?? [];

  function show(completion: Completion | null) {
    const nothingToAdd = completion?.matches.every(({ text }) => text === completion.word);
    setOffer(nothingToAdd ? null : completion);
    setActive(-1);
  }

  function accept({ text }: Suggestion) {
    if (!offer) return;
    flushSync(() => {
      draft.type(draft.shown.slice(0, offer.start) + text + draft.shown.slice(offer.end));
      show(null);
    });
    box.current?.setSelectionRange(offer.start + text.length, offer.start + text.length);
    if (whole) draft.finish();
  }

  /** Gives whether the key was used up. */
  function press({ key, shiftKey }: KeyboardEvent): boolean {
    const chosen = matches[active];
    const unfinished = offer?.word && !matches.some(({ text }) => text === offer.word);
    const completed = chosen ?? (unfinished ? matches[0] : undefined);
    if (key === "ArrowDown" && offer) setActive((active + 1) % matches.length);
    else if (key === "ArrowUp" && offer) setActive((active < 1 ? matches.length : active) - 1);
    else if (key === "ArrowDown" && suggestions) show(alternatives(draft.shown, suggestions));
    else if (key === "Enter" && chosen) accept(chosen);
    else if (key === "Tab" && !shiftKey && completed) accept(completed);
    else if (key === "Escape" && offer) show(null);
    else if (key === "Enter" || key === "Escape") {
      show(null);
      if (key === "Escape") draft.revert();
      if (key === "Escape" || draft.confirm()) onLeave?.();
    } else return false;
    return true;
  }

  return (
    <div className="text-box">
      <textarea
        ref={box}
        rows={1}
        spellCheck={false}
        value={draft.shown}
        aria-invalid={draft.refusal !== null}
        {...(suggestions && {
          role: "combobox",
          "aria-autocomplete": "list",
          "aria-expanded": offer !== null,
          "aria-controls": listId,
          "aria-activedescendant": active < 0 ? undefined : `${listId}-${String(active)}`,
        })}
        onChange={({ target: { value: typed, selectionStart } }) => {
          draft.type(typed);
          if (!suggestions) return;
          show(
            whole || !typed ? alternatives(typed, suggestions, typed) : complete(typed, selectionStart, suggestions),
          );
        }}
        onClick={() => {
          if (!suggestions) return;
          const bare =
            draft.shown === "" || suggested(suggestions, draft.shown).some(({ text }) => text === draft.shown);
          show(bare ? alternatives(draft.shown, suggestions) : null);
        }}
        onKeyDown={(event) => {
          // Saving, exporting and undoing must include what has just been typed.
          if ((event.ctrlKey || event.metaKey) && /^[sezy]$/i.test(event.key)) draft.finish();
          if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) show(null);
          if (!press(event)) return;
          event.preventDefault();
          event.stopPropagation();
        }}
        onBlur={() => {
          show(null);
          draft.finish();
        }}
        {...rest}
      />
      <Refusal reason={draft.refusal} />
      {offer && (
        <ul
          ref={reveal}
          id={listId}
          role="listbox"
          aria-label={t.suggestions}
          onMouseDown={(event) => {
            event.preventDefault();
          }}
        >
          {matches.map((match, index) => (
            <li
              key={match.text}
              id={`${listId}-${String(index)}`}
              role="option"
              aria-selected={index === active}
              ref={index === active ? reveal : undefined}
              onClick={() => {
                accept(match);
              }}
            >
              <span>{match.text}</span>
              <small>{match.detail}</small>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
