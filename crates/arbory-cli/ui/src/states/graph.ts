import { Graph as Layout, layout } from "@dagrejs/dagre";
import { around, grown, type Box, type Point } from "../canvas/geometry";
import { TEXT_INSET, type Row } from "../canvas/scene";
import { describe, title, type Phrase } from "../canvas/sentence";
import { LINE_HEIGHT, typeset } from "../canvas/typeset";
import type { Language } from "../i18n";
import type { NodeView } from "../protocol";
import { property, type Model } from "../state/model";
import { text } from "./text";

const MARGIN = 24;
const NARROWEST_STATE = 130;

/** A state, or the machine itself, which stands for any state. */
export type Place = Box & { row: Row; isFirst: boolean };
/** A `Go`. Its box is its label's. */
export type Transition = Box & { row: Row; path: Point[]; leadsNowhere: boolean; order: number | null };
export type Graph = { machine: NodeView; places: Place[]; transitions: Transition[]; bounds: Box };

export function statesOf(model: Model, machine: NodeView): NodeView[] {
  return model.all(machine.children).filter((node) => model.is(node, "State"));
}

export function bodyOf(model: Model, state: NodeView): NodeView | undefined {
  return model.all(state.children).find((node) => !model.is(node, "Go"));
}

function rowOf(model: Model, node: NodeView, phrases: Phrase[], padding: number, hidden: NodeView[] = []): Row {
  const { lines, width } = typeset(phrases);
  const problems = [node, ...model.branches(hidden)].flatMap(({ key }) => model.problems.get(key) ?? []);
  const height = lines.length * LINE_HEIGHT + padding;
  return {
    node,
    family: model.family(node),
    lines,
    width: TEXT_INSET + width + 14,
    offset: 0,
    height,
    disabled: node.disabled,
    problems,
  };
}

function placeRow(model: Model, node: NodeView, language: Language): Row {
  const t = text[language];
  if (!model.is(node, "State")) {
    const strays = model.all(node.children).filter((it) => !model.is(it, "State") && !model.is(it, "Go"));
    return rowOf(model, node, [[{ text: t.anyState, tone: "title" }]], 16, strays);
  }
  const body = bodyOf(model, node);
  const does = body ? title(model.stackBase(body), model.kinds.get(model.stackBase(body).kind), language) : t.noBody;
  const details = describe({ ...node, name: null }, model.kinds.get(node.kind), language).slice(1);
  const name: Phrase = [{ text: property(node, "state") ?? "?", tone: "title" }];
  const hidden = model.all(node.children).filter((it) => !model.is(it, "Go"));
  const row = rowOf(model, node, [name, [{ text: does, tone: "plain" }], ...details], 16, hidden);
  return { ...row, width: Math.max(row.width, NARROWEST_STATE) };
}

function transitionRow(model: Model, node: NodeView, language: Language): Row {
  const t = text[language];
  const properties = node.properties.filter(({ name }) => name !== "state");
  const said = describe({ ...node, properties }, model.kinds.get(node.kind), language, "transition");
  // A label's own words read as a condition does, and not as a headline.
  const phrases = said.map((phrase, line): Phrase =>
    phrase.map((part) =>
      ["title", "plain"].includes(part.tone) && !(node.name && line === 0) ? { ...part, tone: "guard" } : part,
    ),
  );
  if (properties.length === 0) phrases.push([{ text: t.always, tone: "guard" }]);
  if (model.tree.targets[node.key] === undefined)
    phrases.push([{ text: `→ ${property(node, "state") ?? "?"}`, tone: "missing" }]);
  return rowOf(model, node, phrases, 8);
}

/** Lays a machine out from the top down, with its first state first. */
export function graphOf(model: Model, machine: NodeView, language: Language): Graph {
  const states = statesOf(model, machine);
  const owners = [...states, machine].map((node) => placeRow(model, node, language));
  const ways = owners.flatMap(({ node: owner }) => {
    const own = model.all(owner.children).filter((node) => model.is(node, "Go"));
    return own.map((node, index) => ({
      row: transitionRow(model, node, language),
      order: own.length > 1 ? index + 1 : null,
      from: owner.key,
      to: model.tree.targets[node.key],
    }));
  });

  const graph = new Layout({ multigraph: true });
  graph.setGraph({ rankdir: "TB", nodesep: 28, edgesep: 22, ranksep: 44 });
  for (const { node, width, height } of owners) graph.setNode(String(node.key), { width, height });
  for (const { row, from, to } of ways) {
    const [name, size] = [String(row.node.key), { width: row.width, height: row.height }];
    // A transition to no state ends at its own label.
    if (to === undefined) graph.setNode(name, size).setEdge(String(from), name, {}, name);
    else if (to === from)
      graph.setNode(name, size).setEdge(String(from), name, {}, name).setEdge(name, String(from), {}, name);
    else graph.setEdge(String(from), String(to), { ...size, labelpos: "c" }, name);
  }
  layout(graph);

  const boxAt = ({ x = 0, y = 0 }: Partial<Point>, { width, height }: Row) => ({
    x: Math.round(x - width / 2),
    y: Math.round(y - height / 2),
    width,
    height,
  });
  const places = owners.map((row) => ({
    ...boxAt(graph.node(String(row.node.key)), row),
    row,
    isFirst: row.node === states[0],
  }));
  const transitions = ways.map(({ row, order, from, to }) => {
    const name = String(row.node.key);
    const stops = (to === undefined ? [from, name] : to === from ? [from, name, to] : [from, to]).map(String);
    const legs = stops.slice(1).map((stop, index) => graph.edge(stops[index] ?? "", stop, name));
    const label = graph.hasNode(name) ? graph.node(name) : legs[0];
    return {
      ...boxAt(label, row),
      row,
      order,
      path: legs.flatMap((leg): Point[] => leg.points ?? []),
      leadsNowhere: to === undefined,
    };
  });
  const bends = transitions.flatMap(({ path }) => path.map((point) => ({ ...point, width: 0, height: 0 })));
  return { machine, places, transitions, bounds: grown(around([...places, ...transitions, ...bends]), MARGIN) };
}

/** A line along some points as an SVG path, with its corners rounded off. */
export function curveThrough(points: Point[]): string {
  const spelt = ({ x, y }: Point) => `${x} ${y}`;
  const towards = (from: Point, to: Point) => {
    const share = Math.min(0.5, 22 / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
    return spelt({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  };
  const parts = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (before && after) return `L${towards(point, before)}Q${spelt(point)} ${towards(point, after)}`;
    return `${before ? "L" : "M"}${spelt(point)}`;
  });
  return parts.join("");
}
