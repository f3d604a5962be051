import { useState, type ReactNode } from "react";
import { useText } from "../i18n";
import { text } from "./text";

const PAGE = 200;

type Props<Item> = { items: readonly Item[]; children: (shown: Item[]) => ReactNode };

/** Shows the start of a list that may be very long, and a button for more. */
export function Paged<Item>({ items, children }: Props<Item>) {
  const t = useText(text);
  const [count, setCount] = useState(PAGE);
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <button type="button" onClick={() => setCount(count + PAGE)}>
          {t.more(items.length - count)}
        </button>
      )}
    </>
  );
}
