import { Background, ReactFlow } from "@xyflow/react";
import { memo, useLayoutEffect, useMemo, useRef } from "react";
import { usePreferences } from "../i18n";
import { select } from "../state/selection";
import { setViewport, useCamera, visibleBox, ZOOM } from "./camera";
import { CardView, type CardNode } from "./CardView";
import { grown, overlaps } from "./geometry";
import type { Highlights } from "./highlights";
import { paintCards, paintEdges, prepare } from "./paint";
import type { Card, Scene } from "./scene";

/** With more cards than this in view, they are painted and not put in the document. */
const MOST_ELEMENTS = 150;
const NODE_TYPES = { card: CardView };

/**
 * Draws the part of the scene that is in view. React Flow pans, zooms and places the cards, and is
 * never told of the others. Edges go on a plain canvas, since a long one may cross the view alone.
 */
export const Stage = memo(function Stage({ scene, highlights }: { scene: Scene; highlights: Highlights }) {
  const camera = useCamera();
  const theme = usePreferences((preferences) => preferences.theme);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { viewport, size } = camera;
  const visible = useMemo(() => {
    const view = grown(visibleBox(camera), 60);
    return camera.size.width === 0 ? [] : scene.cards.filter((card) => overlaps(card, view));
  }, [scene, camera]);
  const painted = visible.length > MOST_ELEMENTS;

  // Panning hands React Flow the same objects again, so that it redraws none of them.
  const nodeFor = useMemo(() => {
    const made = new Map<Card, CardNode>();
    return (card: Card) => {
      const { x, y, width, height } = card;
      const data = { card, model: scene.model, highlights };
      const node = made.get(card) ?? {
        id: String(card.base.key),
        type: "card",
        position: { x, y },
        width,
        height,
        handles: [],
        data,
      };
      made.set(card, node);
      return node;
    };
  }, [scene, highlights]);
  const nodes = useMemo(() => (painted ? [] : visible.map(nodeFor)), [painted, visible, nodeFor]);

  useLayoutEffect(() => {
    const brush = prepare(canvas.current, size);
    if (!brush) return;
    brush.context.transform(viewport.zoom, 0, 0, viewport.zoom, viewport.x, viewport.y);
    paintEdges(brush, scene, visibleBox({ viewport, size }), viewport, highlights);
    if (painted) paintCards(brush, visible, viewport, highlights);
  }, [scene, highlights, viewport, size, visible, painted, theme]);

  return (
    <>
      <canvas ref={canvas} className="canvas-paint" data-painted={painted ? visible.length : undefined} />
      <ReactFlow
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        viewport={viewport}
        onViewportChange={setViewport}
        onPaneClick={() => select([])}
        minZoom={ZOOM.least}
        maxZoom={ZOOM.most}
        panOnScroll
        panOnScrollSpeed={1}
        zoomOnDoubleClick={false}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        attributionPosition="top-right"
      >
        {viewport.zoom > 0.4 && <Background gap={24} size={1.2} color="var(--border)" bgColor="transparent" />}
      </ReactFlow>
    </>
  );
});
