import type { AgentRow, Breakpoint, Trigger, Whom } from "../protocol";
import { useEditor } from "../state/store";
import { attempt, isLive, useDebug, type Debug } from "./state";

export const NODE_TRIGGERS = ["enter", "finish", "abort"] as const;

/** The selected node, if a breakpoint could be set on it. A `Root` has no runs of its own. */
export function useBreakableNode(): number | undefined {
  const node = useEditor(({ selection, tree }) => (selection.at(-1) === tree?.root ? undefined : selection.at(-1)));
  return useDebug(isLive) ? node : undefined;
}

export function only({ id, name }: AgentRow): Whom {
  return { for: "agent", id, name };
}

async function keep(breakpoints: Breakpoint[]) {
  const reason = await attempt({ command: "ask", request: { ask: "setBreakpoints", breakpoints } });
  // The next change may come before the server's news of this one.
  if (reason === null) useDebug.setState(({ relay }) => ({ relay: { ...relay, breakpoints } }));
  else useEditor.getState().notify(reason);
}

export function changeBreakpoint(id: number, change: Partial<Breakpoint>) {
  return keep(useDebug.getState().relay.breakpoints.map((it) => (it.id === id ? { ...it, ...change } : it)));
}

export function removeBreakpoint(id: number) {
  return keep(useDebug.getState().relay.breakpoints.filter((it) => it.id !== id));
}

function subject(trigger: Trigger) {
  return trigger.on === "change" ? trigger.key : trigger.node;
}

export function breakpointOn({ relay }: Debug, tree: string | undefined, wanted: Trigger): Breakpoint | undefined {
  const isWanted = ({ trigger }: Breakpoint) => trigger.on === wanted.on && subject(trigger) === subject(wanted);
  return relay.breakpoints.find((it) => it.tree === tree && isWanted(it));
}

/** Removes a breakpoint, or adds one for the selected agent. */
export function toggleBreakpoint(tree: string, trigger: Trigger) {
  const debug = useDebug.getState();
  const { breakpoints } = debug.relay;
  const existing = breakpointOn(debug, tree, trigger);
  const id = Math.max(0, ...breakpoints.map((it) => it.id)) + 1;
  const selected = debug.status?.selected;
  const whom: Whom = selected && !selected.despawned ? only(selected) : { for: "any" };
  return existing
    ? removeBreakpoint(existing.id)
    : keep([...breakpoints, { id, tree, trigger, whom, condition: null }]);
}
