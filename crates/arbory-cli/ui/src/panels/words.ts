/** The format's fixed words, which the forms offer. */
export const TREE_KINDS = ["ai", "skill", "other"];
export const SCOPES = ["agent", "local", "param", "global"];
export const SORTS = ["action", "condition", "instant", "decorator", "composite"];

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
export const TYPES = [...SCALARS, ...SCALARS.map((type) => `list of ${type}`)];

/** What a value that is left out comes to, which also shows how the type is spelt. */
export function zeroOf(type: string): string {
  return ZEROS[type] ?? "…; …";
}

/** A count and its English noun. */
export function counted(count: number, noun: string): string {
  return `${String(count)} ${noun}${count === 1 ? "" : "s"}`;
}
