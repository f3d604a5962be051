import { useEditor } from "./store";

const { getState, setState } = useEditor;
let queue: Promise<unknown> = Promise.resolve();
/** The tasks that have passed the queue, while that waits for the user. */
let bypass: Promise<unknown> | null = null;
let unanswered = 0;

/** Runs `task` after everything asked for before it, so that quick typing acts on fresh views. */
export function inTurn<T>(task: () => T | Promise<T>): Promise<T> {
  setState({ pending: getState().pending + 1 });
  const result = queue.then(task).finally(() => setState({ pending: getState().pending - 1 }));
  queue = result.catch(reportError);
  return result;
}

/** Like `inTurn`, for a task that sends a command. */
export function commandInTurn<T>(task: () => Promise<T>): Promise<T> {
  unanswered += 1;
  return inTurn(() => task().finally(() => (unanswered -= 1)));
}

/** How many commands are queued or under way. */
export function unansweredCommands(): number {
  return unanswered;
}

/** Lets the task whose turn it is wait for the user. */
export async function pauseFor<T>(answer: Promise<T>): Promise<T> {
  bypass = Promise.resolve();
  const given = await answer;
  const last = bypass;
  bypass = null;
  await last;
  return given;
}

/** Runs `task` if the queue is paused, since the user must be able to look around before they answer. */
export function whilePaused(task: () => unknown) {
  bypass &&= bypass.then(task).catch(reportError);
}

/** Waits for what is queued so far, unless that is itself waiting for the user or for a lost server. */
export function untilDoneOrStalled(): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      unsubscribe();
      resolve();
    };
    const unsubscribe = useEditor.subscribe(
      ({ held, connection }) => (held.length > 0 || connection !== "live") && finish(),
    );
    // Queueing changes the store, and so a queue that has stalled already is noticed too.
    void inTurn(finish);
  });
}
