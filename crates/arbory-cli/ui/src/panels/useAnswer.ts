import { useEffect, useState } from "react";
import { get } from "../state/api";
import { useEditor } from "../state/store";

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The server's latest answer at a path, asked again whenever the project changes. */
export function useAnswer<T>(path: string): { answer?: T; error?: string } {
  const revision = useEditor((editor) => editor.project?.revision);
  const [result, setResult] = useState<{ answer?: T; error?: string }>({});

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
