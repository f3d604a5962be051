import { useId, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { useText } from "../i18n";
import { Refusal } from "./Refusal";
import { REMOVES } from "./removing";
import { text } from "./text";

type Props = { title: string; wide?: boolean; onClose: () => void; children: ReactNode };

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, wide = false, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // A question can arrive while the user types, and their next key must not answer it.
    const input = dialog?.querySelector("input");
    (input ?? dialog)?.focus();
    input?.select();
    // Closing, unlike mere removal, gives the focus back.
    return () => dialog?.close();
  }, []);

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
  /** Gives the reason for a refusal, or null when done. */
  onSubmit: () => Promise<string | null>;
};

/** A dialog that stays open, with what was typed, until its action is accepted. */
export function FormDialog({ action, dangerous, onSubmit, children, ...dialog }: FormProps) {
  const t = useText(text);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);

  async function submit() {
    if (busy) return;
    setBusy(true);
    const reason = await onSubmit();
    setBusy(false);
    setRefusal(reason);
    if (reason === null) dialog.onClose();
  }

  return (
    <Dialog {...dialog}>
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
