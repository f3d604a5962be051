import { useEffect } from "react";
import { flushSync } from "react-dom";
import { useCommands } from "../commands/registry";
import { useText } from "../i18n";
import { showDock, showInspector, usePanels } from "../panels/state";
import { NODE_TRIGGERS, toggleBreakpoint, useBreakableNode } from "./breakpoints";
import { useExplained, useGameTree, useShownCall } from "./calls";
import { chooseRecording, pauseOrResume, seek, step, stepFrame, travel } from "./controls";
import { AgentMarks, BreakpointMarks, HeatMarks } from "./Marks";
import { askQuietly, isAttached, latestOnly, send, useDebug } from "./state";
import { text } from "./text";

const BREAK_KEYS = { enter: "F9", finish: "Shift+F9", abort: "Mod+F9" };

const explainLatest = latestOnly();

/** Shows a panel, and moves the focus to the first thing in it that matches. */
function focusIn(show: () => void, selector: string) {
  return () => {
    flushSync(show);
    document.querySelector<HTMLElement>(selector)?.focus();
  };
}

export const showDebugger = focusIn(() => showDock("debug"), ".dock .tab-panel button:enabled");

function useAttachedCommands() {
  const t = useText(text).commands;
  const tree = useGameTree()?.id;
  const node = useBreakableNode();
  const breakOn = (on: keyof typeof BREAK_KEYS) => () => {
    if (tree !== undefined && node !== undefined) void toggleBreakpoint(tree, { on, node });
  };
  const table: [keyof typeof t, string | string[], () => unknown][] = [
    ["agents", "Alt+A", () => document.querySelector<HTMLElement>(".agents input")?.focus()],
    ["why", "Alt+W", focusIn(() => showInspector("why"), "#tab-why")],
    ["crowd", "Alt+5", focusIn(() => showDock("crowd"), "#tab-crowd")],
    ["arena", "Alt+6", () => document.querySelector<SVGElement>(".arena [tabindex]")?.focus()],
    ["pause", "F8", pauseOrResume],
    ["stepOn", "F10", step],
    ["stepFrame", "Mod+F10", stepFrame],
    ...NODE_TRIGGERS.map((on): [keyof typeof t, string, () => void] => [on, BREAK_KEYS[on], breakOn(on)]),
    ["momentBack", ",", () => travel("back", "moment")],
    ["momentOn", ".", () => travel("on", "moment")],
    ["switchBack", "[", () => travel("back", "switch")],
    ["switchOn", "]", () => travel("on", "switch")],
    ["present", "End", () => seek()],
    ["detach", [], () => send({ command: "detach" })],
  ];
  useCommands(table.map(([id, keys, run]) => ({ id: `debug-${id}`, keys, run, group: "debug", label: t[id] })));
}

/** Tells the game which node to explain, and whether to count its crowd. */
function useStandingRequests() {
  const link = useDebug(({ relay }) => relay.link);
  const limits = useDebug(({ watchesCrowd, limits }) => (watchesCrowd ? limits : null));
  const call = useShownCall();
  const [program, index] = [call?.program.id, useExplained(call)];
  useEffect(() => void askQuietly({ ask: "watchCrowd", limits }), [link, limits]);
  useEffect(() => {
    const node = program !== undefined && index !== undefined ? { program, index } : null;
    explainLatest({ ask: "explain", node });
  }, [link, program, index]);
}

function Attached() {
  useAttachedCommands();
  useStandingRequests();
  const dock = usePanels(({ dock, dockFolded }) => (dockFolded ? "debug" : dock));
  return (
    <>
      <BreakpointMarks />
      {/* Try it and Tests draw marks of their own. */}
      {dock === "crowd" ? <HeatMarks /> : dock !== "try" && dock !== "tests" && <AgentMarks />}
    </>
  );
}

/** The debugger's commands, and its marks on the canvas. */
export function Debugger() {
  const t = useText(text).commands;
  useCommands([
    { id: "debug", keys: "Alt+4", group: "debug", label: t.show, run: showDebugger },
    { id: "recording", keys: "Mod+O", group: "debug", label: t.recording, run: chooseRecording },
  ]);
  return useDebug(isAttached) && <Attached />;
}
