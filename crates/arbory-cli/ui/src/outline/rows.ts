export const ROW_HEIGHT = 24;
const INDENT = 11;
/** Deeper rows are indented no further, or their names would be pushed out of sight. */
const DEEPEST = 10;

export function indentOf(depth: number): number {
  return Math.min(depth, DEEPEST) * INDENT;
}
