import { isTextBox } from "../widgets";
import { treeHasKeys } from "./focus";
import { useRegistry } from "./registry";

const MAC = navigator.userAgent.includes("Mac");
const SYMBOLS: Record<string, string> = {
  Mod: MAC ? "⌘" : "Ctrl",
  Alt: MAC ? "⌥" : "Alt",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
};

/** The caps of a shortcut's keys, as this platform prints them. */
export function caps(keys: string): string[] {
  return keys.split(/\+(?=.)/).map((key) => SYMBOLS[key] ?? key);
}

/** Whether keys pressed on `target` are text, or belong to a dialog. */
export function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest("input, textarea, select, dialog") !== null;
}

/** The letter or digit on a key that typed something else: with Option, or on a layout without Latin letters. */
function engraving({ key, keyCode, code, altKey }: KeyboardEvent): string | undefined {
  const isDisguised = altKey ? !/^[a-z0-9]$/i.test(key) : key.length === 1 && key > "~";
  if (!isDisguised) return undefined;
  // The key code follows the layout, where `code` is only the key's place. A dead key has no key code.
  if (keyCode >= 65 && keyCode <= 90) return String.fromCharCode(keyCode);
  return (altKey ? /^(?:Key|Digit)(.)$/ : /^Key(.)$/).exec(code)?.[1];
}

function chord(event: KeyboardEvent): string {
  const key = engraving(event) ?? event.key;
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  // Which symbols need Shift depends on the layout.
  const shift = event.shiftKey && /^[A-Z]/.test(name);
  return [(event.ctrlKey || event.metaKey) && "Mod", event.altKey && "Alt", shift && "Shift", name]
    .filter(Boolean)
    .join("+");
}

/** Whether the focused control can spare a chord. */
function isFree(target: Element, pressed: string): boolean {
  // On a Mac, Option types letters such as å and ß.
  if (MAC && isTextBox(target) && pressed.startsWith("Alt+")) return false;
  if (isTyping(target)) return /^(Mod\+|Alt\+|F\d)/.test(pressed);
  return !(target.closest("button, a, summary") && /^(Enter|Space)$/.test(pressed));
}

/** Runs the command that a key press names, unless the focused control needs that key. */
export function dispatchKey(event: KeyboardEvent) {
  if (event.defaultPrevented || !(event.target instanceof Element)) return;
  if (document.querySelector("dialog:modal")) return;
  const pressed = chord(event);
  const command = useRegistry.getState().commands.find(({ keys }) => keys.includes(pressed));
  if (!command || !isFree(event.target, pressed)) return;
  if (command.group !== "project" && command.group !== "debug" && (!treeHasKeys() || isTyping(event.target))) return;
  if (command.removes && event.repeat) return event.preventDefault();
  if (command.native) return;
  event.preventDefault();
  command.run();
}
