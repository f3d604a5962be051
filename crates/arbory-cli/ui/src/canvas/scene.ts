import { compactBox, type HierarchyData, type HierarchyNode } from "@antv/hierarchy";
import { usePreferences, type Language } from "../i18n";
import type { NodeView, Problem } from "../protocol";
import { folded, useFolded } from "../state/folds";
import { modelOf, type Model } from "../state/model";
import { useEditor } from "../state/store";
import { around, type Box, type Point } from "./geometry";
import { separate } from "./separate";
import { describe } from "./sentence";
import { LINE_HEIGHT, typeset, type Paragraph } from "./typeset";

export const GAP = { x: 48, y: 16 };
/** Where a row's text starts, which leaves room for its family's mark. */
export const TEXT_INSET = 32;
const TEXT_MARGIN = 14;
const DRAFT_GAP = 48;

/** One node's part of a card. */
export type Row = Paragraph & {
  node: NodeView;
  family: string;
  /** From the top of the card. */
  offset: number;
  height: number;
  disabled: boolean;
  /** Its own, and those of any nodes folded into it. */
  problems: Problem[];
};

/** A node with the decorators that are stacked on it. */
export type Card = Box & {
  rows: Row[];
  top: NodeView;
  base: NodeView;
  parent: Card | null;
  children: Card[];
  pin: [number, number] | null;
  draft: boolean;
  /** How many nodes are folded into it. */
  hidden: number;
  /** How many more children it can take. */
  room: number;
};

export type Scene = {
  model: Model;
  /** In running order. */
  cards: Card[];
  /** By the key of each node that is not folded away. */
  cardOf: Map<number, Card>;
  bounds: Box;
};

/** An edit leaves most nodes the same objects, and those are typeset again only if their `wording` changes. */
let paragraphs = { wording: "", byNode: new WeakMap<NodeView, Paragraph>() };

function build(model: Model, folds: ReadonlySet<number>, language: Language): Scene {
  const [cards, cardOf] = [[] as Card[], new Map<number, Card>()];
  const wording = JSON.stringify([language, model.project.kinds.filter((kind) => kind.game)]);
  if (paragraphs.wording !== wording) paragraphs = { wording, byNode: new WeakMap() };

  const paragraph = (node: NodeView) => {
    let made = paragraphs.byNode.get(node);
    if (!made) paragraphs.byNode.set(node, (made = typeset(describe(node, model.kinds.get(node.kind), language))));
    return made;
  };

  const problemsOf = ({ key }: NodeView) => model.problems.get(key) ?? [];

  const makeCard = (top: NodeView, parent: Card | null): Card => {
    const base = model.stackBase(top);
    const hidden = folds.has(base.key) ? model.branches(model.all(base.children)) : [];
    const card: Card = {
      x: 0,
      y: 0,
      width: 0,
      height: 0,
      rows: [],
      top,
      base,
      parent,
      children: [],
      pin: null,
      draft: parent ? parent.draft : top.key !== model.tree.root,
      hidden: hidden.length,
      room: model.room(base),
    };
    let disabled = parent?.rows.at(-1)?.disabled ?? false;
    for (let node: NodeView | undefined = top; node; node = model.decorated(node)) {
      const { lines, width } = paragraph(node);
      const height = lines.length * LINE_HEIGHT + (node === base ? 16 : 8);
      const problems = node === base && hidden.length > 0 ? [node, ...hidden].flatMap(problemsOf) : problemsOf(node);
      disabled ||= node.disabled;
      card.rows.push({
        node,
        family: model.family(node),
        lines,
        width,
        offset: card.height,
        height,
        disabled,
        problems,
      });
      card.width = Math.max(card.width, TEXT_INSET + width + TEXT_MARGIN);
      card.height += height;
      card.pin ??= node.pin;
      cardOf.set(node.key, card);
    }
    cards.push(card);
    if (card.hidden || base.children.length === 0) return card;
    card.children = model.all(base.children).map((child) => makeCard(child, card));
    const column = Math.max(0, ...card.children.map((child) => child.width));
    for (const child of card.children) child.width = column;
    return card;
  };

  let floor: number | null = null;
  for (const top of model.tops) {
    const first = cards.length;
    const card = makeCard(top, null);
    arrange(card);
    const branch = around(cards.slice(first));
    // Drafts queue up beneath the tree.
    place(card, { x: 0, y: floor === null ? 0 : floor + DRAFT_GAP - branch.y });
    if (floor === null || !card.pin)
      floor = floor === null ? branch.y + branch.height : floor + DRAFT_GAP + branch.height;
  }
  if (cards.some((card) => card.pin)) separate(rigidGroups(cards));
  return { model, cards, cardOf, bounds: around(cards) };
}

/** Lays out a branch from left to right, with the middle of its top card's left side at the origin. */
function arrange(top: Card) {
  // The library mistakes anything with `x`, `y` and `children` for its own nodes, so cards go in wrapped.
  const wrap = (column: Card[], children: Card[]): HierarchyData => ({
    column,
    width: column[0]?.width ?? 0,
    height: column.reduce((sum, card) => sum + card.height + GAP.y, -GAP.y),
    hgap: GAP.x / 2,
    vgap: GAP.y / 2,
    // Siblings that are all leaves go in as one box, which spares the library most of a large tree.
    children:
      children.length > 0 && children.every((card) => card.children.length === 0)
        ? [wrap(children, [])]
        : children.map((card) => wrap([card], card.children)),
  });
  const root = compactBox(wrap([top], top.children), { direction: "LR", fixedRoot: false });
  const read = (node: HierarchyNode) => {
    let y = Math.round(node.y - root.y - top.height / 2);
    for (const card of node.data.column as Card[]) {
      card.x = Math.round(node.x - root.x);
      card.y = y;
      y += card.height + GAP.y;
    }
    node.children.forEach(read);
  };
  read(root);
}

/** Shifts a branch. A pinned card takes its children along, and its siblings keep their places. */
function place(card: Card, shift: Point) {
  const own = card.pin ? { x: card.pin[0] - card.x, y: card.pin[1] - card.y } : shift;
  card.x += own.x;
  card.y += own.y;
  for (const child of card.children) place(child, own);
}

/** The cards that move together: each top or pinned card, with those that it takes along. */
function rigidGroups(cards: Card[]): Card[][] {
  const members = (card: Card): Card[] => [card, ...card.children.filter((child) => !child.pin).flatMap(members)];
  return cards.filter((card) => card.pin || !card.parent).map(members);
}

let latest: { scene: Scene; folds: ReadonlySet<number>; language: Language } | null = null;

function sceneOf(model: Model | null, folds: ReadonlySet<number>, language: Language): Scene | null {
  if (!model) return null;
  if (latest?.scene.model !== model || latest.folds !== folds || latest.language !== language) {
    latest = { scene: build(model, folds, language), folds, language };
  }
  return latest.scene;
}

/** The open tree, laid out. */
export function useScene(): Scene | null {
  return sceneOf(
    useEditor(modelOf),
    useFolded(),
    usePreferences(({ language }) => language),
  );
}

export function currentScene(): Scene | null {
  return sceneOf(modelOf(useEditor.getState()), folded(), usePreferences.getState().language);
}
