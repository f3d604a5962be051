import type { KindView, NodeView, Problem, ProjectView, TreeView } from "../protocol";
import { treesByName } from "./lookup";

/** The open tree, indexed for the questions that the canvas and its commands ask. */
export class Model {
  readonly nodes = new Map<number, NodeView>();
  readonly kinds: Map<string, KindView>;
  readonly problems = new Map<number, Problem[]>();
  /** The root, then the drafts. */
  readonly tops: NodeView[];

  constructor(
    readonly tree: TreeView,
    readonly project: ProjectView,
  ) {
    for (const node of tree.nodes) this.nodes.set(node.key, node);
    this.kinds = new Map(project.kinds.map((kind) => [kind.name, kind]));
    this.tops = this.all(tree.root === null ? tree.drafts : [tree.root, ...tree.drafts]);
    for (const problem of project.problems) {
      if (problem.tree !== tree.name || problem.node === null) continue;
      this.problems.set(problem.node, [...(this.problems.get(problem.node) ?? []), problem]);
    }
  }

  node(key: number | null | undefined): NodeView | undefined {
    return key == null ? undefined : this.nodes.get(key);
  }

  all(keys: number[]): NodeView[] {
    return keys.map((key) => this.nodes.get(key)).filter((node) => node !== undefined);
  }

  parent(node: NodeView): NodeView | undefined {
    return this.node(node.parent);
  }

  /** From the node's parent upwards. */
  ancestors(node: NodeView): NodeView[] {
    const found = [];
    for (let above = this.parent(node); above; above = this.parent(above)) found.push(above);
    return found;
  }

  /** The keys of the node and its siblings. */
  siblings(node: NodeView): number[] {
    return this.parent(node)?.children ?? this.tops.map((top) => top.key);
  }

  /** These nodes and all beneath them, in the order that they run. */
  branches(tops: NodeView[], enters: (node: NodeView) => boolean = () => true): NodeView[] {
    const found: NodeView[] = [];
    const visit = (node: NodeView) => {
      found.push(node);
      if (enters(node)) this.all(node.children).forEach(visit);
    };
    tops.forEach(visit);
    return found;
  }

  /** The given nodes in running order, without the root or any that lies beneath another. */
  outermost(nodes: NodeView[]): NodeView[] {
    const keys = new Set(nodes.map((node) => node.key).filter((key) => key !== this.tree.root));
    return this.branches(this.tops, (node) => !keys.has(node.key)).filter((node) => keys.has(node.key));
  }

  family(node: NodeView): KindView["family"] | "unknown" {
    return this.kinds.get(node.kind)?.family ?? "unknown";
  }

  /** Whether a node is of a built-in kind. A game's node may have the name of one. */
  is(node: NodeView | undefined, kind: string): boolean {
    return node?.kind === kind && this.kinds.get(kind)?.game === false;
  }

  /** The node itself, or else the nearest above it, that is of a built-in kind. */
  nearest(node: NodeView | undefined, kind: string): NodeView | undefined {
    return node && [node, ...this.ancestors(node)].find((it) => this.is(it, kind));
  }

  /** Whether the open tree is a variant, and so has no nodes. */
  get isVariant(): boolean {
    return treesByName(this.project.trees).get(this.tree.name)?.variantOf != null;
  }

  /** The bare `NoOp` that keeps a new tree valid, and gives way to the first node put under the root. */
  placeholder(): NodeView | undefined {
    const [only, other] = this.all(this.node(this.tree.root)?.children ?? []);
    const bare =
      only?.kind === "NoOp" && !only.name && !only.note && only.properties.length + only.children.length === 0;
    return bare && !other ? only : undefined;
  }

  /** How many more children the node can take. */
  room(node: NodeView): number {
    if (node.key === this.tree.root && this.placeholder()) return 1;
    return (this.kinds.get(node.kind)?.maxChildren ?? 0) - node.children.length;
  }

  /** The child on which this node is stacked, if it is a decorator of one. */
  decorated(node: NodeView): NodeView | undefined {
    const kind = this.kinds.get(node.kind);
    const stacks = kind?.maxChildren === 1 && node.children.length === 1;
    return stacks && (kind.family === "decorator" || kind.family === "wrapper")
      ? this.node(node.children[0])
      : undefined;
  }

  /** The first decorator of the node's stack, or the node itself. */
  stackTop(node: NodeView): NodeView {
    const parent = this.parent(node);
    return parent && this.decorated(parent) ? this.stackTop(parent) : node;
  }

  /** The node at the bottom of the stack. */
  stackBase(node: NodeView): NodeView {
    const child = this.decorated(node);
    return child ? this.stackBase(child) : node;
  }
}

let latest: Model | null = null;

/** The model of the open tree, which is built once for each view. */
export function modelOf({ tree, project }: { tree: TreeView | null; project: ProjectView | null }): Model | null {
  if (!tree || !project) return null;
  if (latest?.tree !== tree || latest.project !== project) latest = new Model(tree, project);
  return latest;
}

export function property(node: NodeView, name: string): string | undefined {
  return node.properties.find((given) => given.name === name)?.text;
}

export function worstOf(problems: Problem[]): Problem["severity"] | undefined {
  return problems.some((problem) => problem.severity === "error") ? "error" : problems[0]?.severity;
}
