import type { Problem } from "../protocol";
import { Icon, Prose } from "../widgets";

export function ProblemText({ problem }: { problem: Problem }) {
  return (
    <span className="problem">
      <Icon name={problem.severity} />
      <span>
        <Prose>{problem.message}</Prose>{" "}
        <span className="problem-help">
          <Prose>{problem.help}</Prose>
        </span>
      </span>
    </span>
  );
}
