import { usePreferences } from "../i18n";
import { useEditor } from "../state/store";
import { Prose } from "./Prose";
import { text } from "./text";

/** Why what was typed beside it was not accepted. */
export function Refusal({ reason }: { reason: string | null }) {
  if (reason === null) return null;
  return (
    <p className="refusal" role="alert">
      <Prose>{reason}</Prose>
    </p>
  );
}

/** Shows refused text in the page's notice, when its own box has gone and cannot keep it. */
export function noticeRefusal(typed: string, reason: string) {
  useEditor.getState().notify(text[usePreferences.getState().language].refused(typed, reason));
}
