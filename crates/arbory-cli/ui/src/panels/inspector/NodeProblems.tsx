import { ProblemText } from "../ProblemText";
import { usePreview } from "../usePreview";
import { useTyped } from "./PropertyBox";
import type { Place } from "./setProperty";

const NO_HELP = { en: "", zh: "" };

/** The node's problems, or those that it would have with the text being typed. */
export function NodeProblems({ project, tree, node }: Place) {
  const { preview, refusal } = usePreview(useTyped(({ edit }) => edit));
  const problems = (preview ?? project).problems.filter((it) => it.tree === tree.name && it.node === node.key);
  return (
    <div className="node-problems" role="status">
      {refusal ? (
        <ProblemText problem={{ severity: "error", message: refusal, help: NO_HELP }} />
      ) : (
        problems.map((problem, index) => <ProblemText key={index} problem={problem} />)
      )}
    </div>
  );
}
