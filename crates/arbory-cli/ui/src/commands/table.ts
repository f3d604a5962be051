import { fit, panBy, zoomTo } from "../canvas/camera";
import { around } from "../canvas/geometry";
import { currentScene } from "../canvas/scene";
import { goBack } from "../state/navigation";
import { useEditor } from "../state/store";
import { disconnect, pinBranches, shift, togglePins, unpinAll } from "./arranging";
import { copy, cut, paste } from "./clipboard";
import { withContext } from "./context";
import { duplicate, editProperty, remove, toggleEnabled, unwrap } from "./editing";
import { openNode } from "./opening";
import { ask, type Topic } from "./questions";
import type { Group, PageCommand } from "./registry";
import { extend, selectAll, selectNone, selectRoot, step, toggleAllFolds, toggleFolds } from "./selecting";
import type { Label, Text } from "./text";

const NUDGE = 16;
const PAN = 160;
const ZOOM_STEP = 1.25;

/** Opens at once, so that the next letters typed land in it, even if the node to ask about is still on its way. */
function about(topic: Topic) {
  return () => {
    const { selection, pending } = useEditor.getState();
    if (selection.length > 0 || pending > 0) ask(topic);
  };
}

function fitTree() {
  const scene = currentScene();
  if (scene) fit(scene.bounds);
}

function fitSelection() {
  return withContext(({ model, selected }) => {
    const cardOf = currentScene()?.cardOf;
    const cards = model.branches(selected).flatMap(({ key }) => cardOf?.get(key) ?? []);
    if (cards.length > 0) fit(around(cards));
  });
}

type Entry = [id: Label, keys: string | string[], run: () => unknown];

const TABLE: [Group, Entry[]][] = [
  [
    "add",
    [
      ["addChild", ["A", "Insert"], () => ask("child")],
      ["addAfter", "S", () => ask("after")],
      ["addBefore", "Shift+S", () => ask("before")],
      ["wrap", "W", about("wrap")],
      ["addDraft", "Shift+A", () => ask("draft")],
    ],
  ],
  [
    "edit",
    [
      ["form", "E", () => editProperty()],
      ["condition", "C", () => editProperty("when")],
      ["rename", ["F2", "R"], about("name")],
      ["note", "N", about("note")],
      ["changeKind", "K", about("change")],
      ["disable", "D", toggleEnabled],
      ["cut", "Mod+X", cut],
      ["copy", "Mod+C", copy],
      ["paste", "Mod+V", () => paste()],
      ["duplicate", "Mod+D", duplicate],
      ["delete", ["Delete", "Backspace"], () => remove()],
      ["unwrap", "U", unwrap],
      ["extract", "X", about("extract")],
    ],
  ],
  [
    "arrange",
    [
      ["earlier", "Alt+ArrowUp", () => shift("earlier")],
      ["later", "Alt+ArrowDown", () => shift("later")],
      ["moveOut", "Alt+ArrowLeft", () => shift("out")],
      ["moveIn", "Alt+ArrowRight", () => shift("in")],
      ["moveTo", "M", about("parent")],
      ["disconnect", "Shift+M", disconnect],
      ["pin", "P", () => togglePins()],
      ["unpinAll", "Shift+P", unpinAll],
      ["nudgeUp", "Alt+Shift+ArrowUp", () => pinBranches(null, { x: 0, y: -NUDGE })],
      ["nudgeDown", "Alt+Shift+ArrowDown", () => pinBranches(null, { x: 0, y: NUDGE })],
      ["nudgeLeft", "Alt+Shift+ArrowLeft", () => pinBranches(null, { x: -NUDGE, y: 0 })],
      ["nudgeRight", "Alt+Shift+ArrowRight", () => pinBranches(null, { x: NUDGE, y: 0 })],
    ],
  ],
  [
    "select",
    [
      ["up", "ArrowUp", () => step("up")],
      ["down", "ArrowDown", () => step("down")],
      ["left", "ArrowLeft", () => step("left")],
      ["right", "ArrowRight", () => step("right")],
      ["extendUp", "Shift+ArrowUp", () => extend(-1)],
      ["extendDown", "Shift+ArrowDown", () => extend(1)],
      ["root", "Home", selectRoot],
      ["all", "Mod+A", selectAll],
      ["none", "Escape", selectNone],
    ],
  ],
  [
    "view",
    [
      ["open", "Enter", openNode],
      ["back", "B", goBack],
      ["fold", "Space", toggleFolds],
      ["foldAll", "Shift+Space", toggleAllFolds],
      ["fit", "F", fitTree],
      ["fitSelection", "Shift+F", fitSelection],
      ["zoomIn", ["+", "="], () => zoomTo((zoom) => zoom * ZOOM_STEP)],
      ["zoomOut", "-", () => zoomTo((zoom) => zoom / ZOOM_STEP)],
      ["zoomReset", "0", () => zoomTo(() => 1)],
      ["panUp", ["Mod+ArrowUp", "PageUp"], () => panBy(0, -PAN)],
      ["panDown", ["Mod+ArrowDown", "PageDown"], () => panBy(0, PAN)],
      ["panLeft", "Mod+ArrowLeft", () => panBy(-PAN, 0)],
      ["panRight", "Mod+ArrowRight", () => panBy(PAN, 0)],
    ],
  ],
];

/** The commands that act on the open tree. */
export function treeCommands(t: Text): PageCommand[] {
  return TABLE.flatMap(([group, entries]) =>
    entries.map(([id, keys, run]) => ({
      id,
      keys,
      run,
      group,
      label: t[id],
      native: ["cut", "copy", "paste"].includes(id),
      removes: ["cut", "delete", "unwrap"].includes(id),
    })),
  );
}
