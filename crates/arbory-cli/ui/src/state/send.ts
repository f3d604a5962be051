import type { Command, Edit, Reply, Seen, Translated } from "../protocol";
import { post, reasonOf, Refusal } from "./api";
import { hold } from "./held";
import { persist } from "./persist";
import { commandInTurn, unansweredCommands } from "./queue";
import { selectionInTurn } from "./selection";
import { useEditor } from "./store";
import { load, refresh, show, shownBasis, shownRevision, type Basis } from "./view";

/** A function is called only once earlier commands are answered, so it sees their results. It may give nothing to send. */
export type Planned = Command | (() => Command | null | Promise<Command | null>);
export type Outcome = Reply | Refusal | null;

const { getState, setState } = useEditor;
const TAB = crypto.randomUUID();
let serial = 0;
/** What was shown when the queue last began to fill. The server counts this tab's commands since as seen too. */
let burst = shownBasis();

/** What the user is looking at. A form or a box notes it at the start, and gives it with its edit. */
export function currentBasis(): Basis {
  return unansweredCommands() > 0 ? burst : shownBasis();
}

/** Sends a command after those before it, and shows the project that it leaves. */
export function submit(planned: Planned, basis = currentBasis()): Promise<Outcome> {
  burst = currentBasis();
  return commandInTurn(async () => {
    const command = typeof planned === "function" ? await planned() : planned;
    return command && carryOut(command, basis);
  });
}

async function carryOut(command: Command, basis: Basis): Promise<Reply | Refusal> {
  const [tree, selection] = [getState().tree?.name ?? null, selectionInTurn()];
  const reply = await deliver(command, basis, tree);
  if (reply instanceof Refusal) {
    // The user may have gone elsewhere to answer a conflict.
    if (tree !== null && getState().tree?.name !== tree) await load(tree, selection);
    return reply;
  }
  setState({ notice: null, imported: reply.import ?? getState().imported });
  // A box commits as it is left, and must not take the selection back to its node.
  const onlySets = command.command === "edit" && command.edits.every(({ op }) => op === "set");
  const kept = reply.tree?.name === tree ? selection : [];
  const mayClimb = command.command !== "edit" || unansweredCommands() === 1;
  show(reply, reply.select.length > 0 && !onlySets ? reply.select : kept, mayClimb);
  if (!reply.tree) await load(null);
  return reply;
}

/** Sends a command until it is done or refused. Its serial stays the same, so the server does it only once. */
async function deliver(command: Command, basis: Basis, tree: string | null): Promise<Reply | Refusal> {
  const seen: Seen = { tab: TAB, serial: ++serial, revision: basis.revision, source: null };
  const request = () => {
    const shown = (getState().tree?.name ?? null) === tree ? shownRevision() : null;
    return post<Reply>("/api/command", { ...command, seen, tree, shown });
  };
  for (;;) {
    const reply = await persist(request);
    if (!(reply instanceof Refusal) || command.command !== "edit") return reply;
    const { needsSource, conflicts } = reply.denial;
    if (needsSource && basis.source && !seen.source) {
      seen.source = basis.source;
    } else if (conflicts.length > 0) {
      // The conflicts name the nodes of the project as it is now.
      await refresh();
      command = { ...command, choices: { ...command.choices, ...(await hold(conflicts)) } };
    } else {
      return reply;
    }
  }
}

/** The reason for a refusal, for a control that shows it itself. Null means that there is nothing to correct. */
export function refusalIn(outcome: Outcome): Translated | null {
  return outcome instanceof Refusal ? reasonOf(outcome) : null;
}

/** Shows a refusal in the page's notice. Gives the reply if there was one. */
export function reported(outcome: Outcome): Reply | null {
  if (!(outcome instanceof Refusal)) return outcome;
  setState({ notice: reasonOf(outcome) });
  return null;
}

/** Sends a command, and shows any refusal in the page's notice. */
export function send(planned: Planned): Promise<Reply | null> {
  return submit(planned).then(reported);
}

/** Makes the edits as one undo step, and shows any refusal in the page's notice. */
export function edit(...edits: Edit[]): Promise<Reply | null> {
  return send({ command: "edit", edits });
}

/** Makes an edit for a form or a box, and gives the reason for a refusal. */
export function attempt(change: Edit, basis?: Basis): Promise<Translated | null> {
  return submit({ command: "edit", edits: [change] }, basis).then(refusalIn);
}
