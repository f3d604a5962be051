import { useEffect, useId, useRef, type ComponentProps } from "react";
import { flushSync } from "react-dom";
import { useSay, useText } from "../i18n";
import type { Suggestion } from "../protocol";
import { holdKeys, isProjectChord } from "./holdKeys";
import { Refusal } from "./Refusal";
import { text } from "./text";
import { useDraft, type Commit } from "./useDraft";
import { useOffers, type Offer, type Suggest } from "./useOffers";

type Props = {
  value: string;
  onCommit: Commit;
  /** Told of the text that is not stored yet, and of null once there is none. */
  onDraft?: (text: string | null) => void;
  suggest?: Suggest;
  /** The value is one of the suggestions, and not an expression. Choosing one commits it. */
  whole?: boolean;
  /** Called once Enter or Escape has ended the typing. */
  onLeave?: () => void;
} & Omit<ComponentProps<"textarea">, "value">;

/** What these do depends on the suggestions. Enter does too, but only after an arrow. */
const CHOOSING = /^(Tab|ArrowUp|ArrowDown|Escape)$/;

function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

/**
 * One line of text, which wraps and grows. Enter or leaving commits it and Escape reverts it.
 * Tab completes a word, and the down arrow lists the whole values that fit.
 */
export function TextBox({ value, onCommit, onDraft, suggest, whole = false, onLeave, ...rest }: Props) {
  const t = useText(text);
  const say = useSay();
  const draft = useDraft(value, onCommit);
  const { offer, active, setActive, ask, close, pending } = useOffers(suggest);
  const box = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const matches = offer?.matches ?? [];

  // Refused text has its reason beside it already.
  const unstored = draft.isRefused ? null : draft.draft;
  useEffect(() => {
    if (unstored === null) return;
    onDraft?.(unstored);
    return () => onDraft?.(null);
  }, [unstored, onDraft]);

  function accept({ text }: Suggestion) {
    if (!offer) return;
    flushSync(() => {
      draft.type(draft.shown.slice(0, offer.start) + text + draft.shown.slice(offer.end));
      close();
    });
    box.current?.setSelectionRange(offer.start + text.length, offer.start + text.length);
    if (whole) draft.finish();
  }

  /** Gives whether the key was used up. */
  function press(event: KeyboardEvent): boolean {
    const { key, shiftKey } = event;
    const [chosen, answer] = [matches[active], pending()];
    const unfinished = offer?.word && !matches.some(({ text }) => text === offer.word);
    const completed = chosen ?? (unfinished ? matches[0] : undefined);
    const undoes = isProjectChord(event) && /z/i.test(key) && !shiftKey;
    if (answer && CHOOSING.test(key) && !shiftKey) holdKeys(answer, event);
    else if (key === "ArrowDown" && offer) setActive((active + 1) % matches.length);
    else if (key === "ArrowUp" && offer) setActive((active < 1 ? matches.length : active) - 1);
    else if (key === "ArrowDown" && suggest) ask(draft.shown, null);
    else if (key === "Enter" && chosen) accept(chosen);
    else if (key === "Tab" && !shiftKey && completed) accept(completed);
    else if (key === "Escape" && offer) close();
    else if (undoes && draft.isTyping()) {
      close();
      draft.revert();
    } else if (key === "Enter" || key === "Escape") {
      close();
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
        {...(suggest && {
          role: "combobox",
          "aria-autocomplete": "list",
          "aria-expanded": offer !== null,
          "aria-controls": listId,
          "aria-activedescendant": active < 0 ? undefined : `${listId}-${String(active)}`,
        })}
        onChange={({ target: { value: typed, selectionStart } }) => {
          draft.type(typed);
          ask(typed, typed ? selectionStart : null);
        }}
        onClick={() => {
          const isBare = ({ matches }: Offer) => draft.shown === "" || matches.some(({ text }) => text === draft.shown);
          ask(draft.shown, null, isBare);
        }}
        onKeyDown={(event) => {
          if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) close();
          if (press(event.nativeEvent)) {
            event.preventDefault();
            event.stopPropagation();
          } else if (isProjectChord(event.nativeEvent)) {
            // Saving and exporting must include what has just been typed.
            draft.finish();
          }
        }}
        onBlur={({ currentTarget }) => {
          close();
          // When it is the window that loses the focus, the user may come back to finish.
          if (document.activeElement !== currentTarget) draft.finish();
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
              onClick={({ currentTarget: row }) => {
                // The row is still there afterwards only if the newer answer has it too.
                const answer = pending();
                if (answer) void answer.then(() => row.click());
                else accept(match);
              }}
            >
              <span>{match.text}</span>
              <small>{say(match.detail)}</small>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
