import { useEffect } from "react";
import { useSay, useText } from "../../i18n";
import { useEditor } from "../../state/store";
import { Dialog, Empty } from "../../widgets";
import { ProblemText } from "../ProblemText";
import { closeDialog } from "../state";
import { useAnswer } from "../useAnswer";
import { Source } from "./Source";
import { text } from "./text";

const MOST_PROBLEMS = 5;

/** Shows a file's text with its problems, until they are gone. */
export function FileDialog({ path }: { path: string }) {
  const t = useText(text);
  const say = useSay();
  const project = useEditor((editor) => editor.project);
  const { answer, error } = useAnswer<{ text: string }>(`/api/file?path=${encodeURIComponent(path)}`);
  const file = project?.files.find((file) => file.path === path);
  const problems = project?.problems.filter((problem) => problem.file === path && problem.tree === null) ?? [];
  const settled = !file?.unreadable && problems.length === 0;

  useEffect(() => {
    if (settled) closeDialog();
  }, [settled]);

  if (settled || (!answer && !error)) return null;
  return (
    <Dialog wide title={file?.unreadable ? t.unreadableTitle(path) : path} onClose={closeDialog}>
      <p>{file?.unreadable ? t.unreadableBody : t.fileBody}</p>
      {problems.slice(0, MOST_PROBLEMS).map((problem, index) => (
        <ProblemText key={index} problem={problem} />
      ))}
      {answer?.text ? (
        <Source label={path} text={answer.text} marked={new Set(problems.flatMap(({ line }) => line ?? []))} />
      ) : (
        <Empty>{error && say(error)}</Empty>
      )}
      <footer>
        <button type="button" onClick={closeDialog}>
          {t.close}
        </button>
      </footer>
    </Dialog>
  );
}
