import { useEffect } from "react";
import { useText } from "../../i18n";
import { useEditor } from "../../state/store";
import { Dialog, Empty } from "../../widgets";
import { ProblemText } from "../ProblemText";
import { closeDialog } from "../state";
import { useAnswer } from "../useAnswer";
import { differingLines, Source } from "./Source";
import { text } from "./text";

const MOST_PROBLEMS = 5;

type Versions = { text: string; disk: string };
type Props = { path: string; versions: Versions };

/** Shows a file's text: beside the disk's if they clash, or else with its problems, until they are gone. */
export function FileDialog({ path }: { path: string }) {
  const t = useText(text);
  const project = useEditor((editor) => editor.project);
  const { answer, error } = useAnswer<Versions>(`/api/file?path=${encodeURIComponent(path)}`);
  const file = project?.files.find((file) => file.path === path);
  const problems = project?.problems.filter((problem) => problem.file === path && problem.tree === null) ?? [];
  const settled = !file?.clash && !file?.unreadable && problems.length === 0;

  useEffect(() => {
    if (settled) closeDialog();
  }, [settled]);

  if (settled || (!answer && !error)) return null;
  if (file?.clash && answer) return <Clash path={path} versions={answer} />;
  return (
    <Dialog wide title={file?.unreadable ? t.unreadableTitle(path) : path} onClose={closeDialog}>
      <p>{file?.unreadable ? t.unreadableBody : t.fileBody}</p>
      {problems.slice(0, MOST_PROBLEMS).map((problem, index) => (
        <ProblemText key={index} problem={problem} />
      ))}
      {answer?.text ? (
        <Source label={path} text={answer.text} marked={new Set(problems.flatMap(({ line }) => line ?? []))} />
      ) : (
        <Empty>{error}</Empty>
      )}
      <footer>
        <button type="button" onClick={closeDialog}>
          {t.close}
        </button>
      </footer>
    </Dialog>
  );
}

function Clash({ path, versions }: Props) {
  const t = useText(text);
  const send = useEditor((editor) => editor.send);
  const settle = (keep: "mine" | "disk") => void send({ command: "settle", file: path, keep });
  const sides = [
    [t.mine, versions.text, versions.disk],
    [t.disk, versions.disk, versions.text],
  ] as const;
  return (
    <Dialog wide title={t.clashTitle(path)} onClose={closeDialog}>
      <p>{t.clashBody}</p>
      <div className="versions">
        {sides.map(([label, own, other]) => (
          <div key={label}>
            <h3>{label}</h3>
            {own === "" ? (
              <Empty>{t.gone}</Empty>
            ) : (
              <Source label={label} text={own} marked={differingLines(own, other)} />
            )}
          </div>
        ))}
      </div>
      <footer>
        <button type="button" onClick={closeDialog}>
          {t.later}
        </button>
        <button type="button" onClick={() => settle("disk")}>
          {t.takeDisk}
        </button>
        <button type="button" className="primary" onClick={() => settle("mine")}>
          {t.keepMine}
        </button>
      </footer>
    </Dialog>
  );
}
