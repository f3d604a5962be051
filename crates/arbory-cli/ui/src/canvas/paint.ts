import type { Viewport } from "@xyflow/react";
import { SIGNS, sortsOf } from "../changes/differences";
import { worstOf } from "../state/model";
import { between, edgePath, grown, inlet, outlet, overlaps, type Box, type Size } from "./geometry";
import { familyVariable } from "./Glyph";
import type { Highlights } from "./highlights";
import { TEXT_INSET, type Card, type Row, type Scene } from "./scene";
import { fontOf, LINE_HEIGHT } from "./typeset";

const MARK_COLOURS: Record<string, string> = {
  running: "--running",
  success: "--success",
  failure: "--error",
  aborted: "--interrupt",
  uncovered: "--warning",
  heat1: "--heat1",
  heat2: "--heat2",
  heat3: "--heat3",
  heat4: "--heat4",
};
/** Below this zoom, text would be a smear. */
const LEAST_TEXT_ZOOM = 0.28;

export type Brush = { context: CanvasRenderingContext2D; style: CSSStyleDeclaration; colour(variable: string): string };

/** Clears a canvas, and sizes it so that it is sharp on this screen. */
export function prepare(canvas: HTMLCanvasElement | null, size: Size): Brush | null {
  const context = canvas?.getContext("2d");
  if (!canvas || !context) return null;
  const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, size.width, size.height);
  const style = getComputedStyle(document.documentElement);
  const known: Record<string, string> = {};
  return { context, style, colour: (variable) => (known[variable] ??= style.getPropertyValue(variable)) };
}

/** The colour that makes a row stand out, if anything should. */
export function emphasis({ node, problems }: Row, highlights: Highlights): string | undefined {
  const { selected, marks, tinted, stops, conflicts } = highlights;
  if (selected.has(node.key)) return "--accent";
  if (conflicts.has(node.key)) return "--warning";
  if (stops.has(node.key)) return "--error";
  const severity = worstOf(problems);
  return (
    MARK_COLOURS[marks[node.key] ?? ""] ??
    (severity ? `--${severity}` : tinted.has(node.key) ? "--interrupt" : undefined)
  );
}

export function paintEdges(
  { context, colour }: Brush,
  scene: Scene,
  view: Box,
  { zoom }: Viewport,
  highlights: Highlights,
) {
  const chosen = new Set<Card>();
  for (const key of highlights.selected) {
    for (let card = scene.cardOf.get(key) ?? null; card && !chosen.has(card); card = card.parent) chosen.add(card);
  }
  // Later colours are drawn over earlier ones where edges share a trunk.
  const paths = { "--edge": "", "--accent": "", "--running": "" };
  for (const card of scene.cards) {
    if (!card.parent) continue;
    const [from, to] = [outlet(card.parent), inlet(card)];
    if (!overlaps(grown(between(from, to), 40), view) || (zoom < 0.04 && card.children.length === 0)) continue;
    const running = highlights.marks[card.top.key] === "running";
    paths[running ? "--running" : chosen.has(card) ? "--accent" : "--edge"] += edgePath(from, to);
  }
  for (const [variable, path] of Object.entries(paths)) {
    context.strokeStyle = colour(variable);
    context.lineWidth = Math.max(variable === "--edge" ? 1.5 : 2.25, 0.75 / zoom);
    context.stroke(new Path2D(path));
  }
}

/** Draws cards simply, for views with too many to put in the document. */
export function paintCards(brush: Brush, cards: Card[], { zoom }: Viewport, highlights: Highlights) {
  const { context, colour, style } = brush;
  const legible = zoom >= LEAST_TEXT_ZOOM;
  context.font = fontOf("plain", style);
  context.textBaseline = "middle";
  context.lineWidth = 2 / zoom;
  for (const { x, y, width, rows } of cards) {
    for (const row of rows) {
      const top = y + row.offset;
      context.fillStyle = colour(familyVariable(row.family));
      context.globalAlpha = (legible ? 0.22 : 0.7) * (row.disabled ? 0.4 : 1);
      context.fillRect(x, top, width, row.height);
      context.globalAlpha = 1;
      const ring = emphasis(row, highlights);
      if (ring) {
        context.strokeStyle = colour(ring);
        context.strokeRect(x, top, width, row.height);
      }
      const differences = highlights.changes?.get(row.node.key);
      if (differences && !legible) {
        // A tab beside the card, large enough to see at any zoom.
        context.fillStyle = colour("--text");
        context.fillRect(x + width + 2 / zoom, top, 3 / zoom, Math.max(row.height, 3 / zoom));
      }
      if (!legible) continue;
      context.fillRect(x, top, 8, row.height);
      context.fillStyle = colour("--text");
      row.lines.forEach((line, index) => {
        const middle = top + row.height / 2 + (index - (row.lines.length - 1) / 2) * LINE_HEIGHT;
        context.fillText(line.map((part) => part.text).join(""), x + TEXT_INSET, middle, row.width);
      });
      const signs = differences && sortsOf(differences).map((sort) => SIGNS[sort]);
      if (signs) context.fillText(signs.join(""), x + width + 4, top + LINE_HEIGHT / 2);
    }
  }
}
