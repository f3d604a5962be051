import { useEffect, useRef } from "react";
import { create } from "zustand";

export type Group = "add" | "edit" | "arrange" | "select" | "view" | "project" | "debug";

export type PageCommand = {
  id: string;
  /** Such as "Mod+Shift+Z", "F2" or "?", with modifiers in the order Mod, Alt, Shift. Mod is Ctrl or ⌘. */
  keys: string | string[];
  label: string;
  /** Its heading in the list of shortcuts. Only "project", the default, and "debug" work outside the canvas and the outline. */
  group?: Group;
  /** The browser turns these keys into a clipboard event, which is handled in their place. */
  native?: boolean;
  /** It removes something, so a held key or a double click runs it only once. */
  removes?: boolean;
  run(): unknown;
};

export type Registered = Required<PageCommand> & { keys: string[] };

export const useRegistry = create<{ commands: Registered[] }>(() => ({ commands: [] }));

/** Offers commands, by their keys and in the lists, while the calling component is mounted. */
export function useCommands(commands: PageCommand[]) {
  const latest = useRef(commands);
  useEffect(() => {
    latest.current = commands;
  });
  const identity = JSON.stringify(commands);
  useEffect(() => {
    const added = latest.current.map((command, index) => ({
      group: "project" as const,
      native: false,
      removes: false,
      ...command,
      keys: [command.keys].flat(),
      run: () => latest.current[index]?.run(),
    }));
    const others = () => useRegistry.getState().commands.filter(({ id }) => !added.some((own) => own.id === id));
    useRegistry.setState({ commands: [...others(), ...added] });
    return () => useRegistry.setState({ commands: others() });
  }, [identity]);
}

/** Offers one command while the calling component is mounted. */
export function useCommand(command: PageCommand) {
  useCommands([command]);
}

/** Runs a command as its keys would. */
export function runCommand(id: string) {
  useRegistry
    .getState()
    .commands.find((command) => command.id === id)
    ?.run();
}
