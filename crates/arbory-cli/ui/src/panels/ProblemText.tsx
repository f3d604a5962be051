import { useSay } from "../i18n";
import type { Problem } from "../protocol";
import { Icon, Prose } from "../widgets";

export function ProblemText({ problem }: { problem: Pick<Problem, "severity" | "message" | "help"> }) {
  const say = useSay();
  return (
    <span className="problem">
      <Icon name={problem.severity} />
      <span>
        <Prose>{say(problem.message)}</Prose>{" "}
        <span className="problem-help">
          <Prose>{say(problem.help)}</Prose>
        </span>
      </span>
    </span>
  );
}
