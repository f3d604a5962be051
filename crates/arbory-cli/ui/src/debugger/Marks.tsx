import { useEffect, useMemo } from "react";
import { useAnnotations, type Caption } from "../canvas/annotations";
import { useText } from "../i18n";
import { useEditor } from "../state/store";
import { indexIn, stateAt, useGameTree, useShownCall } from "./calls";
import { heatOf } from "./heat";
import { useDebug } from "./state";
import { text } from "./text";

/** A result older than this is drawn faintly. */
const FRESH_SECONDS = 2;
const HEAT_LEVELS = 4;

type Mark = { node: number; status: string; caption: Caption };

/** Times change at each update and statuses seldom do, so only the latter redraw the canvas. */
function useDrawn(marks: Mark[]) {
  const statuses = JSON.stringify(Object.fromEntries(marks.map(({ node, status }) => [node, status])));
  const tree = useEditor((editor) => editor.tree?.name);
  useEffect(() => {
    useEditor.getState().setMarks(JSON.parse(statuses) as Record<number, string>);
    return () => useEditor.getState().setMarks({});
  }, [statuses, tree]);
  useEffect(() => {
    useAnnotations.setState({ captions: new Map(marks.map(({ node, caption }) => [node, caption])) });
    return () => useAnnotations.setState({ captions: new Map() });
  }, [marks]);
}

/** Draws the selected agent on the open tree. */
export function AgentMarks() {
  const t = useText(text);
  const [debug, call] = [useDebug(), useShownCall()];
  const tree = useEditor((editor) => editor.tree);
  const marks = (tree?.nodes ?? []).flatMap(({ key }): Mark[] => {
    const index = call && indexIn(call, key);
    const state = call && index !== undefined && stateAt(debug, call.program, index);
    if (!state) return [];
    const { outcome, seconds, atLeast } = state;
    const runs = outcome === "running";
    // A `Root` is narrow, and its time is that of the node beside it.
    const words = key === tree?.root ? "" : runs ? t.lasted(seconds, atLeast) : t.ago(seconds);
    return [{ node: key, status: outcome, caption: { words, stale: !runs && seconds > FRESH_SECONDS } }];
  });
  useDrawn(marks);
  return null;
}

/** Draws on the open tree how many agents run each node. */
export function HeatMarks() {
  const t = useText(text);
  const tree = useGameTree()?.id;
  const crowd = useDebug((debug) => debug.crowd);
  const programs = useDebug((debug) => debug.programs);
  const marks = useMemo(() => {
    const heat = heatOf(crowd, programs, tree).filter(({ agents }) => agents > 0);
    const most = heat.reduce((most, { agents }) => Math.max(most, agents), 0);
    return heat.map(({ id, agents, atLeast }) => ({
      node: id,
      status: `heat${Math.ceil((HEAT_LEVELS * agents) / most)}`,
      caption: { words: (atLeast ? "≥ " : "") + t.agentCount(agents), stale: false },
    }));
  }, [crowd, programs, tree, t]);
  useDrawn(marks);
  return null;
}

export function BreakpointMarks() {
  const tree = useGameTree()?.id;
  const breakpoints = useDebug(({ relay }) => relay.breakpoints);
  useEffect(() => {
    const own = breakpoints.filter((it) => it.tree === tree);
    const stops = new Set(own.flatMap(({ trigger }) => (trigger.on === "change" ? [] : trigger.node)));
    useAnnotations.setState({ stops });
    return () => useAnnotations.setState({ stops: new Set() });
  }, [breakpoints, tree]);
  return null;
}
