import type { ProjectView, TreeSummary } from "../protocol";
import { oncePer } from "../state/lookup";

/** The format's fixed words, which the forms offer. */
export const TREE_KINDS = ["ai", "skill", "other"];
export const SCOPES = ["agent", "local", "param", "group", "global", "const"];
export const KEEPS = ["all", "latest"];
export const SORTS = ["action", "condition", "instant", "function", "decorator", "composite"];

const ZEROS: Record<string, string> = {
  bool: "false",
  int: "0",
  float: "0.0",
  vec2: "0 0",
  vec3: "0 0 0",
  entity: "none",
  string: "",
};
const SCALARS = Object.keys(ZEROS);

export function typesIn({ definitions }: ProjectView): string[] {
  const singles = [...SCALARS, "tree", ...definitions.enums.map(({ name }) => name)];
  return [...singles, ...singles.map((type) => `list of ${type}`)];
}

/** Those that fit a slot come first, as the likeliest. */
const treeValues = oncePer((trees: TreeSummary[]) => [
  "none",
  ...trees.toSorted((a, b) => Number(b.fits !== null) - Number(a.fits !== null)).map(({ name }) => name),
]);

/** Every value of an enum or of `tree`, with its zero first. Other types have no such list. */
export function valuesOf(type: string | null, { definitions, trees }: ProjectView): string[] | undefined {
  return type === "tree" ? treeValues(trees) : definitions.enums.find(({ name }) => name === type)?.members;
}

/** What a value that is left out comes to, which also shows how the type is spelt. */
export function zeroOf(type: string): string {
  return ZEROS[type] ?? "…; …";
}

/** A count and its English noun. */
export function counted(count: number, noun: string): string {
  return `${String(count)} ${noun}${count === 1 ? "" : "s"}`;
}
