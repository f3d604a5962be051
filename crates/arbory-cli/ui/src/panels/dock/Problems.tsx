import { memo, useDeferredValue, useState, type UIEvent } from "react";
import { useText } from "../../i18n";
import type { Problem } from "../../protocol";
import { openTree } from "../../state/navigation";
import { useEditor } from "../../state/store";
import { Empty } from "../../widgets";
import { ProblemText } from "../ProblemText";
import { showDialog, showInspector } from "../state";
import { walkList } from "../walkList";
import { text } from "./text";

/** How many more rows go into the document each time that the list is scrolled near its end. */
const BATCH = 20;

function visit({ tree, node, file }: Problem) {
  if (tree !== null) {
    if (node !== null) showInspector("node");
    void openTree(tree, node);
  } else if (file !== null) {
    showDialog({ is: "file", path: file });
  }
}

export function Problems() {
  // A long list follows the canvas by a frame, so that it does not hold up an edit.
  const problems = useDeferredValue(useEditor((editor) => editor.project?.problems));
  return <List problems={problems} current={useEditor((editor) => editor.tree?.name)} />;
}

const List = memo(function List({ problems = [], current }: { problems?: Problem[]; current?: string }) {
  const t = useText(text);
  const [count, setCount] = useState(BATCH);
  if (problems.length === 0) return <Empty>{t.noProblems}</Empty>;

  const rank = ({ severity, tree }: Problem) => (severity === "error" ? 0 : 2) + (tree === current ? 0 : 1);
  const first = problems.toSorted((a, b) => rank(a) - rank(b)).slice(0, count);
  const extend = ({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent) => {
    if (scrollTop + 2 * clientHeight > scrollHeight && count < problems.length) setCount(count + BATCH);
  };
  return (
    <div className="dock-scroll" onScroll={extend}>
      <ul className="rows" onKeyDown={walkList}>
        {first.map((problem, index) => (
          <li key={index}>
            <button type="button" className="row" onClick={() => visit(problem)}>
              <ProblemText problem={problem} />
              <small>{[problem.file, problem.line].filter(Boolean).join(":")}</small>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
});
