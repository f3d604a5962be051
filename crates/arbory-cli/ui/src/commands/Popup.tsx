import { useLayoutEffect, useRef, type ComponentProps } from "react";
import { caps } from "./keyboard";
import { ask } from "./questions";

/** Closes the popup at once, so that the focus is back before whatever comes next. */
export function dismiss() {
  document.querySelector<HTMLDialogElement>("dialog.popup")?.close();
  ask(null);
}

/** A light modal dialog, which Escape or a click outside dismisses. */
export function Popup({ className, ...rest }: ComponentProps<"dialog">) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector("input")?.select();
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
