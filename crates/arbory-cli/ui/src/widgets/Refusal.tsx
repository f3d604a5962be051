import { inBoth, useSay } from "../i18n";
import type { Translated } from "../protocol";
import { useEditor } from "../state/store";
import { Prose } from "./Prose";
import { text } from "./text";

/** Why what was typed beside it was not accepted. */
export function Refusal({ reason }: { reason: Translated | null }) {
  const say = useSay();
  if (reason === null) return null;
  return (
    <p className="refusal" role="alert">
      <Prose>{say(reason)}</Prose>
    </p>
  );
}

/** Shows refused text in the page's notice, when its own box has gone and cannot keep it. */
export function noticeRefusal(typed: string, reason: Translated) {
  useEditor.getState().notify(inBoth(text, (t, language) => t.refused(typed, reason[language])));
}
