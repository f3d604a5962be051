import { useLayoutEffect, useMemo, useRef, useState, type MouseEvent } from "react";
import { RowView } from "../canvas/CardView";
import type { Box } from "../canvas/geometry";
import { Strokes } from "../canvas/Glyph";
import { useHighlights, type Highlights } from "../canvas/highlights";
import { useScene, type Scene } from "../canvas/scene";
import { NodeTools, Tool } from "../canvas/Tools";
import { runCommand, useCommands } from "../commands";
import { openMenu } from "../commands/questions";
import { text as commandText } from "../commands/text";
import { usePreferences, useText } from "../i18n";
import type { NodeView } from "../protocol";
import { property, type Model } from "../state/model";
import { select } from "../state/selection";
import { showStage } from "../state/stage";
import { useEditor } from "../state/store";
import { Choice } from "../widgets";
import { addState, openState, startHere } from "./actions";
import { press, useWire } from "./dragging";
import { curveThrough, graphOf, statesOf, type Graph } from "./graph";
import "./states.css";
import { text } from "./text";

/** A graph that would have to be smaller than this scrolls. */
const LEAST_SCALE = 0.7;
/** Room for the tools above and the hint beneath. */
const CHROME = 76;

function useScale({ width, height }: Box) {
  const surface = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width, height });
  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const measure = () => setRoom({ width: element.offsetWidth, height: element.offsetHeight - CHROME });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { surface, scale: Math.max(LEAST_SCALE, Math.min(1, room.width / width, room.height / height)) };
}

function Arrows({ graph, highlights }: { graph: Graph; highlights: Highlights }) {
  const wire = useWire((drag) => drag.wire);
  const { x, y, width, height } = graph.bounds;
  return (
    <svg viewBox={`${x} ${y} ${width} ${height}`} width={width} height={height}>
      <marker
        id="arrowhead"
        viewBox="0 0 10 10"
        refX={9}
        refY={5}
        markerWidth={11}
        markerHeight={11}
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 1L10 5L0 9z" />
      </marker>
      {graph.transitions.map((transition) => {
        const [{ key }, d] = [transition.row.node, curveThrough(transition.path)];
        return (
          <g
            key={key}
            data-transition={key}
            data-status={highlights.marks[key]}
            data-selected={highlights.selected.has(key) || undefined}
            data-broken={transition.leadsNowhere || undefined}
            onPointerDown={(event) => press(event, graph, transition)}
          >
            <path className="graph-grip" d={d} />
            <path className="graph-arrow" d={d} />
          </g>
        );
      })}
      {wire && <path className="graph-arrow graph-wire" d={curveThrough([wire.from, wire.to])} />}
    </svg>
  );
}

function Cards({ model, graph, highlights }: { model: Model; graph: Graph; highlights: Highlights }) {
  const t = useText(text);
  const target = useWire(({ wire }) => wire?.target);
  const { bounds, machine } = graph;
  const placed = ({ x, y, width, height }: Box) => ({ left: x - bounds.x, top: y - bounds.y, width, height });
  return (
    <>
      {graph.transitions.map((transition) => (
        <div
          key={transition.row.node.key}
          className="card graph-label"
          style={placed(transition)}
          onPointerDown={(event) => press(event, graph, transition)}
        >
          <RowView row={transition.row} stacked highlights={highlights} />
          {transition.order && (
            <span className="graph-order" title={t.order}>
              {transition.order}
            </span>
          )}
        </div>
      ))}
      {graph.places.map((place) => {
        const { node } = place.row;
        return (
          <div
            key={node.key}
            className="card graph-state"
            style={placed(place)}
            data-any={node === machine || undefined}
            data-target={place === target || undefined}
            onPointerDown={(event) => press(event, graph, place)}
          >
            <RowView row={place.row} stacked={false} highlights={highlights} />
            {place.isFirst && <span className="card-caption">{t.first}</span>}
            {node !== machine && (
              <button
                type="button"
                className="graph-open"
                tabIndex={-1}
                title={t.open}
                aria-label={t.open}
                onClick={() => {
                  select([node.key]);
                  openState(model, node);
                }}
              >
                <Strokes path="M6 4l4 4-4 4" />
              </button>
            )}
          </div>
        );
      })}
    </>
  );
}

/** Chooses among a tree's machines, each of which is named by the states that it is in. */
function MachineChoice({ model, machine }: { model: Model; machine: NodeView }) {
  const t = useText(text);
  const machines = model.tree.nodes.filter((node) => model.is(node, "StateMachine"));
  if (machines.length < 2) return null;
  const route = (node: NodeView, index: number) => {
    const states = model.ancestors(node).filter((it) => model.is(it, "State"));
    const names = states.map((it) => property(it, "state")).reverse();
    return node.name ?? (names.length > 0 ? [model.tree.name, ...names].join(" › ") : t.numbered(index + 1));
  };
  return (
    <Choice
      className="graph-machines"
      aria-label={t.machine}
      value={String(machine.key)}
      options={machines.map(({ key }) => String(key))}
      labels={Object.fromEntries(machines.map((node, index) => [node.key, route(node, index)]))}
      onChoose={(key) => showStage({ is: "states", machine: Number(key) })}
    />
  );
}

function Surface({ scene, machine }: { scene: Scene; machine: NodeView }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const { model } = scene;
  const graph = useMemo(() => graphOf(model, machine, language), [model, machine, language]);
  const { surface, scale } = useScale(graph.bounds);
  // An arrow shows what its transition interrupts, and a mark on "Any state" would be taken for the current state.
  const usual = useHighlights(scene);
  const highlights = {
    ...usual,
    tinted: new Set<number>(),
    marks: Object.fromEntries(Object.entries(usual.marks).filter(([key]) => Number(key) !== machine.key)),
  };
  const [busy, reveal] = [useEditor(({ pending }) => pending > 0), useEditor((editor) => editor.reveal)];
  const canStart = statesOf(model, machine).some(({ key }, index) => index > 0 && highlights.selected.has(key));
  useCommands([
    { id: "canvas", keys: "F6", label: useText(commandText).canvas, run: () => surface.current?.focus() },
    { id: "addState", keys: "T", group: "add", label: t.addState, run: () => addState(machine) },
    { id: "startHere", keys: "Shift+T", group: "arrange", label: t.startHere, run: startHere },
  ]);
  useLayoutEffect(() => {
    surface.current
      ?.querySelector(`[data-node="${reveal?.node}"]`)
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [reveal, surface]);

  const nodeUnder = ({ target }: MouseEvent) => {
    const data = (target as Element).closest<HTMLElement>("[data-node], [data-transition]")?.dataset;
    return data && Number(data.node ?? data.transition);
  };
  const { width, height } = graph.bounds;
  return (
    <div className="canvas">
      <div
        ref={surface}
        className="canvas-surface graph-surface"
        role="group"
        aria-label={t.graph}
        aria-busy={busy}
        tabIndex={0}
        onPointerDown={(event) => !(event.target as Element).closest(".card, g") && select([])}
        onDoubleClick={(event) => runCommand(nodeUnder(event) === undefined ? "addState" : "open")}
        onContextMenu={(event) => openMenu(event, nodeUnder(event))}
      >
        <div className="graph-sheet" style={{ width: width * scale, height: height * scale }}>
          <div style={{ width, height, scale }}>
            <Arrows graph={graph} highlights={highlights} />
            <Cards model={model} graph={graph} highlights={highlights} />
          </div>
        </div>
      </div>
      <NodeTools>
        <Tool id="addState" icon="M8 3v10M3 8h10">
          {t.state} <kbd>T</kbd>
        </Tool>
        <Tool id="startHere" icon="M4 14V2.5h8l-2 3l2 3H4" disabled={!canStart} />
        <MachineChoice model={model} machine={machine} />
      </NodeTools>
      <p className="graph-hint">{t.hint}</p>
    </div>
  );
}

/** A machine's states and transitions, to look at and to work on. */
export function StateGraph({ machine }: { machine: number }) {
  const scene = useScene();
  const node = scene?.model.node(machine);
  return scene && node && <Surface scene={scene} machine={node} />;
}
