export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
export type Box = Point & Size;

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

export function grown(box: Box, x: number, y = x): Box {
  return { x: box.x - x, y: box.y - y, width: box.width + 2 * x, height: box.height + 2 * y };
}

/** The smallest box around all of `boxes`. */
export function around(boxes: Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    x = Math.min(x, box.x);
    y = Math.min(y, box.y);
    right = Math.max(right, box.x + box.width);
    bottom = Math.max(bottom, box.y + box.height);
  }
  return { x, y, width: right - x, height: bottom - y };
}

export function between(a: Point, b: Point): Box {
  return around([a, b].map(({ x, y }) => ({ x, y, width: 0, height: 0 })));
}

/** Where the edge from a card's parent arrives. */
export function inlet(box: Box): Point {
  return { x: box.x, y: box.y + box.height / 2 };
}

/** Where the edges to a card's children leave. */
export function outlet(box: Box): Point {
  return { x: box.x + box.width, y: box.y + box.height / 2 };
}

/** How far before its children a parent's edges fan out. */
export const TRUNK = 24;

/** An edge as an SVG path, with rounded corners. */
export function edgePath(from: Point, to: Point): string {
  const trunk = to.x - TRUNK;
  // Only a pin or a drag can put a child behind its parent.
  if (trunk < from.x + 8) return `M${from.x} ${from.y}C${from.x + 70} ${from.y} ${to.x - 70} ${to.y} ${to.x} ${to.y}`;
  const radius = Math.min(8, Math.abs(to.y - from.y) / 2);
  const bend = Math.sign(to.y - from.y) * radius;
  return (
    `M${from.x} ${from.y}H${trunk - radius}Q${trunk} ${from.y} ${trunk} ${from.y + bend}` +
    `V${to.y - bend}Q${trunk} ${to.y} ${trunk + radius} ${to.y}H${to.x}`
  );
}
