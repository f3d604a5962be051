import { useEffect, useState } from "react";
import type { Edit, Preview, Translated } from "../protocol";
import { post, reasonOf } from "../state/api";
import { useEditor } from "../state/store";

const PAUSE_MS = 120;

type Result = { preview?: Preview; refusal?: Translated };

export function fetchPreview(edit: Edit): Promise<Preview> {
  return post<Preview>("/api/preview", { edits: [edit] });
}

/** What an edit would do, asked at each pause in the typing. The last answer stays until the next has come. */
export function usePreview(edit: Edit | null): Result {
  const revision = useEditor((editor) => editor.project?.revision);
  const [result, setResult] = useState<Result>({});
  const json = edit && JSON.stringify(edit);

  useEffect(() => {
    if (json === null) return setResult({});
    let isWanted = true;
    const ask = async () => {
      const latest = await fetchPreview(JSON.parse(json) as Edit).then(
        (preview) => ({ preview }),
        (error: unknown) => ({ refusal: reasonOf(error) }),
      );
      if (isWanted) setResult(latest);
    };
    const timer = setTimeout(ask, PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [json, revision]);

  return edit ? result : {};
}
