import { useEffect, useState } from "react";
import type { Translated } from "../protocol";
import { get, reasonOf } from "../state/api";
import { useEditor } from "../state/store";

/** The server's latest answer at a path, asked again whenever the project changes. */
export function useAnswer<T>(path: string): { answer?: T; error?: Translated } {
  const revision = useEditor((editor) => editor.project?.revision);
  const [result, setResult] = useState<{ answer?: T; error?: Translated }>({});

  useEffect(() => {
    let wanted = true;
    void get<T>(path)
      .then(
        (answer) => ({ answer }),
        (error: unknown) => ({ error: reasonOf(error) }),
      )
      .then((latest) => {
        if (wanted) setResult(latest);
      });
    return () => {
      wanted = false;
    };
  }, [path, revision]);

  return result;
}
