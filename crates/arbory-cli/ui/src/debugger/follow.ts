import { showDock, showInspector, usePanels } from "../panels/state";
import type { AgentView, NodeAt } from "../protocol";
import { inTurn } from "../state/queue";
import { useEditor } from "../state/store";
import { refresh } from "../state/view";
import { callsOf, goTo, goToTree } from "./calls";
import { askQuietly, isAttached, useDebug, type Debug } from "./state";

/** The last agent's name, by which it is found again after a restart. */
let favourite: string | undefined;

function switchPanels(debug: Debug, before: Debug) {
  if (isAttached(debug) && !isAttached(before)) {
    showDock("debug");
    showInspector("why");
  } else if (!isAttached(debug) && isAttached(before)) {
    const { dock, inspector } = usePanels.getState();
    usePanels.setState({
      dock: dock === "crowd" ? "debug" : dock,
      inspector: inspector === "why" ? "node" : inspector,
    });
  }
}

function carried({ relay }: Debug): string {
  return JSON.stringify(relay.trees.filter(({ standing }) => standing === "carried"));
}

function selectFirstAgent({ agents, status }: Debug, before: Debug) {
  favourite = status?.selected?.name ?? favourite;
  if (status?.selected || before.agents?.agents.length) return;
  const agent = agents?.agents.find(({ name }) => name === favourite) ?? agents?.agents[0];
  if (agent) void askQuietly({ ask: "select", agent: agent.id });
}

/** Opens the last of a newly selected agent's trees, which is the one that acts, unless one of them is open. */
function openAgentsTree() {
  const debug = useDebug.getState();
  const open = debug.relay.trees.find(({ name }) => name === useEditor.getState().tree?.name);
  const root = debug.programs[debug.view?.trees.at(-1)?.program ?? ""];
  if (root && callsOf(debug, open?.id).length === 0) goToTree(root.tree);
}

function steppedNode(view: AgentView | null): NodeAt | undefined {
  const step = view?.steps[view.step ?? -1];
  if (step?.step !== "changed") return step?.node;
  return step.by.who === "node" ? step.by : undefined;
}

/** Keeps the panels and the canvas on what the debugger shows. */
export function followDebugger() {
  useDebug.subscribe((debug, before) => {
    const [{ view }, last] = [debug, before.view];
    switchPanels(debug, before);
    if (debug.relay !== before.relay && carried(debug) !== carried(before)) void inTurn(refresh);
    selectFirstAgent(debug, before);
    if (debug.status?.hit && !before.status?.hit) showDock("debug");
    const stepped = view?.step !== last?.step || view?.moment !== last?.moment ? steppedNode(view) : undefined;
    const hasTreesNow = debug.relay.trees.length > 0 && before.relay.trees.length === 0;
    if (stepped) goTo(stepped);
    else if (view && (view.agent !== last?.agent || hasTreesNow)) void inTurn(openAgentsTree);
  });
}
