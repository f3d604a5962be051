import { flushSync } from "react-dom";
import { runCommand } from "../commands/registry";
import { showStage, type Stage } from "../state/stage";

/** Shows a stage at once, and gives it the focus. */
export function enterStage(stage: Stage) {
  flushSync(() => showStage(stage));
  runCommand("canvas");
}
