import { useState, type FormEvent } from "react";
import { dismiss, Popup } from "./Popup";

type Props = { title: string; hint: string; initial: string; submit(text: string): unknown };

/** Asks for one line of text. */
export function Prompt({ title, hint, initial, submit }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const onSubmit = (event: FormEvent) => {
    event.preventDefault();
    dismiss();
    // An untouched note keeps the line breaks that an input cannot hold.
    if (typed !== null) submit(typed.trim());
  };
  return (
    <Popup className="picker" aria-label={title}>
      <form onSubmit={onSubmit}>
        <label>
          <span>{title}</span>
          <input autoComplete="off" value={typed ?? initial} onChange={(event) => setTyped(event.target.value)} />
        </label>
        <footer>{hint}</footer>
      </form>
    </Popup>
  );
}
