import { useSay, useText } from "../i18n";
import { Prose } from "../widgets";
import { useDebug } from "./state";
import { text } from "./text";

/** The crowd's errors, newest first. It takes no room until there is one. */
export function ErrorList() {
  const [t, say] = [useText(text), useSay()];
  const errors = useDebug((debug) => debug.errors);
  if (!errors[0]) return null;
  const earlier = errors[0].number;
  return (
    <section className="crowd-errors" aria-label={t.errors} tabIndex={0}>
      <h3>{t.errors}</h3>
      <ul>
        {[...errors].reverse().map(({ number, time, message }) => (
          <li key={number}>
            <small>{t.clock(time)}</small> <Prose>{say(message)}</Prose>
          </li>
        ))}
      </ul>
      {earlier > 0 && <small>{t.earlierErrors(earlier)}</small>}
    </section>
  );
}
