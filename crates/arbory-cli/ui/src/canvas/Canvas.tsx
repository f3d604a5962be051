import "@xyflow/react/base.css";
import "./canvas.css";
import "./card.css";
import type { Viewport } from "@xyflow/react";
import { useLayoutEffect, useRef, type MouseEvent } from "react";
import { runCommand, useCommand } from "../commands";
import { ask, openMenu } from "../commands/questions";
import { text as commandText } from "../commands/text";
import { usePreferences, useText } from "../i18n";
import { useEditor } from "../state/store";
import { bringIntoView, frame, panBy, setViewport, useCamera, visibleBox } from "./camera";
import { DragPreview } from "./DragPreview";
import { overlaps } from "./geometry";
import { press, scenePoint } from "./gestures";
import { useHighlights } from "./highlights";
import { Minimap } from "./Minimap";
import { currentScene, useScene, type Scene } from "./scene";
import { title } from "./sentence";
import { Stage } from "./Stage";
import { hitAt } from "./targets";
import { text } from "./text";
import { NodeTools, ViewTools } from "./Tools";

/** Where each tree was last seen from. */
const viewpoints = new Map<string, Viewport>();

/** Moves the camera when a tree opens or a node is asked for, and when a change would leave nothing in view. */
function useFraming(scene: Scene) {
  const { name } = scene.model.tree;
  const surface = useRef<HTMLDivElement>(null);
  const reveal = useEditor((editor) => editor.reveal);

  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const measure = () => useCamera.setState({ size: { width: element.clientWidth, height: element.clientHeight } });
    measure();
    // The middle stays in the middle, or a growing panel would push the minimap over it.
    const observer = new ResizeObserver(() => {
      panBy(0, Math.trunc((useCamera.getState().size.height - element.clientHeight) / 2));
      measure();
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const [scene, viewpoint] = [currentScene(), viewpoints.get(name)];
    if (viewpoint) setViewport(viewpoint);
    else if (scene) frame(scene);
    return () => void viewpoints.set(name, useCamera.getState().viewport);
  }, [name]);

  // Folding shifts the whole layout, so the camera follows to keep the folded node still.
  const shown = useRef(scene);
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = scene;
    if (before.model !== scene.model) {
      const view = visibleBox(useCamera.getState());
      const [was, is] = [before, scene].map(({ cards }) => cards.some((card) => overlaps(card, view)));
      const card = scene.cardOf.get(useEditor.getState().selection.at(-1) ?? -1) ?? scene.cards[0];
      if (was && !is && card && before.model.tree.name === scene.model.tree.name) bringIntoView(card);
      return;
    }
    for (const card of scene.cards) {
      const earlier = before.cardOf.get(card.base.key);
      if (!earlier || earlier.hidden === card.hidden) continue;
      return panBy(0, (card.y - earlier.y) * useCamera.getState().viewport.zoom);
    }
  }, [scene]);

  useLayoutEffect(() => {
    const card = reveal && currentScene()?.cardOf.get(reveal.node);
    if (card) bringIntoView(card);
  }, [reveal]);

  return surface;
}

function Surface({ scene }: { scene: Scene }) {
  const t = useText(text);
  const language = usePreferences((preferences) => preferences.language);
  const { model } = scene;
  const surface = useFraming(scene);
  const highlights = useHighlights(scene);
  const guard = highlights.tinted.size > 0 ? model.node([...highlights.selected][0]) : undefined;
  const busy = useEditor(({ pending }) => pending > 0);
  useCommand({ id: "canvas", keys: "F6", label: useText(commandText).canvas, run: () => surface.current?.focus() });

  const nodeUnder = (event: MouseEvent) => hitAt(scene, scenePoint(event, event.currentTarget))?.node;
  const doubleClick = (event: MouseEvent) => {
    if ((event.target as Element).closest("button")) return;
    if (nodeUnder(event)) runCommand("open");
    else ask("draft", scenePoint(event, event.currentTarget));
  };

  return (
    <div className="canvas">
      <div
        ref={surface}
        className="canvas-surface"
        role="group"
        aria-label={t.canvas}
        aria-busy={busy}
        tabIndex={0}
        onPointerDownCapture={press}
        onDoubleClick={doubleClick}
        onContextMenu={(event) => openMenu(event, nodeUnder(event)?.key)}
      >
        <Stage scene={scene} highlights={highlights} />
      </div>
      <DragPreview scene={scene} />
      <NodeTools />
      <ViewTools />
      <Minimap scene={scene} highlights={highlights} />
      {guard && (
        <p className="canvas-legend floating">{t.interrupts(title(guard, model.kinds.get(guard.kind), language))}</p>
      )}
      {model.nodes.size === (model.placeholder() ? 2 : 1) && <p className="canvas-start">{t.start}</p>}
    </div>
  );
}

/** The open tree, to look at and to work on. */
export function Canvas() {
  const scene = useScene();
  return scene && <Surface scene={scene} />;
}
