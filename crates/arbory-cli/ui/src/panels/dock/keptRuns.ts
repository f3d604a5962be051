import type { Run } from "../../protocol";

/** What Try it needs in order to carry on after the page is reloaded. */
export type KeptRuns = {
  runs: [tree: string, run: Run][];
  /** The tree that was running, and the one that it calls which was open. */
  tree: string | null;
  visited: string | null;
};

/** Another project may be served at the same address later. */
const keyFor = (folder: string) => `arbory-runs ${folder}`;

/** Keeps the runs for this tab only, since each tab has runs of its own. */
export function keepRuns(folder: string, kept: KeptRuns) {
  try {
    sessionStorage.setItem(keyFor(folder), JSON.stringify(kept));
  } catch {
    // Storage is full or turned off. The run goes on, and is only lost on a reload.
  }
}

export function keptRuns(folder: string): KeptRuns | null {
  try {
    return JSON.parse(sessionStorage.getItem(keyFor(folder)) ?? "null") as KeptRuns | null;
  } catch {
    return null;
  }
}
