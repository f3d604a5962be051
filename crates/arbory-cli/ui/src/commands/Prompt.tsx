import { useState, type FormEvent } from "react";
import type { Translated } from "../protocol";
import { currentBasis } from "../state/send";
import type { Basis } from "../state/view";
import { Refusal } from "../widgets";
import { Popup } from "./Popup";
import { answer, dismiss, useQuestion } from "./questions";

type Props = {
  title: string;
  hint: string;
  initial: string;
  submit(text: string, basis: Basis): Promise<Translated | null>;
};

/** Asks for one line of text. */
export function Prompt({ title, hint, initial, submit }: Props) {
  const refused = useQuestion((question) => question.refused);
  const [typed, setTyped] = useState(refused?.typed ?? null);
  const [basis] = useState(currentBasis);
  const onSubmit = (event: FormEvent) => {
    event.preventDefault();
    // An untouched note keeps the line breaks that an input cannot hold.
    if (typed === null) dismiss();
    else void answer(typed, () => submit(typed.trim(), basis));
  };
  return (
    <Popup className="picker" aria-label={title}>
      <form onSubmit={onSubmit}>
        <label>
          <span>{title}</span>
          <input autoComplete="off" value={typed ?? initial} onChange={(event) => setTyped(event.target.value)} />
        </label>
        <Refusal reason={refused?.reason ?? null} />
        <footer>{hint}</footer>
      </form>
    </Popup>
  );
}
