import { useSay, useText } from "../../i18n";
import type { Edit } from "../../protocol";
import { Icon, Prose } from "../../widgets";
import { usePreview } from "../usePreview";
import "./reach.css";
import { text } from "./text";

/** Whether any of a declaration, its members and its parameters has a new name. */
export function renames(...named: { was: string | null; name: string }[]): boolean {
  return named.some(({ was, name }) => was !== null && was !== name.trim());
}

/** The trees, tests and declarations that a rename would change, or why it would be refused. */
export function Reach({ edit }: { edit: Edit }) {
  const t = useText(text);
  const say = useSay();
  const { preview, refusal } = usePreview(edit);
  return (
    <section className="reach" aria-label={t.reach} aria-live="polite">
      {refusal && (
        <p className="problem reach-refusal">
          <Icon name="error" />
          <span>
            <Prose>{say(refusal)}</Prose>
          </span>
        </p>
      )}
      {preview && (
        <>
          <p>{t.count(preview.count)}</p>
          <ul>
            {preview.reached.map(({ sort, name, file }, index) => (
              <li key={index}>
                <small>{t.sorts[sort] ?? sort}</small> <span>{name}</span> <small>{file}</small>
              </li>
            ))}
          </ul>
          {preview.count > preview.reached.length && <p>{t.more(preview.count - preview.reached.length)}</p>}
        </>
      )}
    </section>
  );
}
