import { useId, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { useText } from "../i18n";
import type { Translated } from "../protocol";
import { currentBasis } from "../state/send";
import { useEditor } from "../state/store";
import type { Basis } from "../state/view";
import { Refusal } from "./Refusal";
import { REMOVES } from "./removing";
import { text } from "./text";

type Props = { title: string; wide?: boolean; onClose: () => void; children: ReactNode };

/** A modal dialog, open for as long as it is mounted and not `away`. */
export function Dialog({ title, wide = false, away = false, onClose, children }: Props & { away?: boolean }) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    if (away) return;
    const dialog = element.current;
    dialog?.showModal();
    // A question can arrive while the user types, and their next key must not answer it.
    const input = dialog?.querySelector("input");
    (input ?? dialog)?.focus();
    input?.select();
    // Closing, unlike mere removal, gives the focus back.
    return () => dialog?.close();
  }, [away]);

  return (
    <dialog
      ref={element}
      tabIndex={-1}
      className={wide ? "sheet sheet-wide" : "sheet"}
      aria-labelledby={titleId}
      onCancel={(event) => {
        event.preventDefault();
        onClose();
      }}
      onKeyDown={(event) => {
        event.stopPropagation();
      }}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

type FormProps = Props & {
  action: string;
  dangerous?: boolean;
  /** Takes what was shown when the form opened. Gives the reason for a refusal, or null when done. */
  onSubmit: (basis: Basis) => Promise<Translated | null>;
};

/** A dialog that stays open, with what was typed, until its action is accepted. */
export function FormDialog({ action, dangerous, onSubmit, children, ...dialog }: FormProps) {
  const t = useText(text);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<Translated | null>(null);
  const [basis] = useState(currentBasis);
  // The conflicts of a held edit are on the canvas, which the form would cover.
  const isHeld = useEditor(({ held }) => held.length > 0);

  async function submit() {
    if (busy) return;
    setBusy(true);
    const reason = await onSubmit(basis);
    setBusy(false);
    setRefusal(reason);
    if (reason === null) dialog.onClose();
  }

  return (
    <Dialog {...dialog} away={busy && isHeld}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        {children}
        <Refusal reason={refusal} />
        <footer>
          <button type="button" onClick={dialog.onClose}>
            {t.cancel}
          </button>
          <button type="submit" className={dangerous ? "danger" : "primary"} {...(dangerous && REMOVES)}>
            {action}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
