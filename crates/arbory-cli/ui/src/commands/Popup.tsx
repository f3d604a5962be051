import { useLayoutEffect, useRef, type ComponentProps } from "react";
import { caps } from "./keyboard";
import { dismiss, useQuestion } from "./questions";

/** A light modal dialog, which Escape or a click outside dismisses. */
export function Popup({ className, ...rest }: ComponentProps<"dialog">) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    const input = dialog?.querySelector("input");
    // Refused text is there to be corrected, so the next key must not replace it.
    if (useQuestion.getState().refused) input?.setSelectionRange(input.value.length, input.value.length);
    else input?.select();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      className={`popup ${className}`}
      onCancel={dismiss}
      onPointerDown={(event) => event.target === event.currentTarget && dismiss()}
      {...rest}
    />
  );
}

export function Keys({ keys }: { keys: string | undefined }) {
  return <span className="caps">{keys && caps(keys).map((cap) => <kbd key={cap}>{cap}</kbd>)}</span>;
}
