import type { DebugNews } from "../protocol";
import { STREAM_ADDRESS } from "./api";

const REJOIN_MS = 500;

/** What the worker tells each tab. */
export type StreamEvent = { is: "revision" | "debug"; data: string } | { is: "lost" };

type Listener = {
  revision(revision: number): void;
  debug(news: DebugNews): void;
  /** Called when the stream breaks. Waits for the server, and says whether to listen again. */
  recover(): Promise<boolean>;
};

/**
 * Follows the server's news. A browser allows a site six connections, so all tabs share one stream.
 * A worker holds it, and so it does not depend on any one tab staying open or awake.
 */
export function followStream(listener: Listener) {
  let port: MessagePort | null = null;
  let isRecovering = false;

  function join() {
    port ??= connect();
    port.postMessage(STREAM_ADDRESS);
  }

  async function recover() {
    if (isRecovering) return;
    isRecovering = true;
    if (!(await listener.recover())) return;
    await new Promise((resume) => setTimeout(resume, REJOIN_MS));
    isRecovering = false;
    join();
  }

  function connect(): MessagePort {
    // Named by the address, so that a tab with an old token cannot break the stream of the others.
    const worker = new SharedWorker(new URL("./stream.worker.ts", import.meta.url), { name: STREAM_ADDRESS });
    worker.onerror = () => {
      port = null;
      void recover();
    };
    worker.port.onmessage = ({ data: event }: MessageEvent<StreamEvent>) => {
      if (event.is === "lost") void recover();
      else if (event.is === "revision") listener.revision(Number(event.data));
      else listener.debug(JSON.parse(event.data) as DebugNews);
    };
    return worker.port;
  }

  // News would pile up for a tab that sleeps, so it leaves, and joins again when it wakes.
  const leave = () => port?.postMessage(null);
  const wake = () => {
    // The worker may have ended while no tab was awake.
    leave();
    port = null;
    join();
  };
  addEventListener("pagehide", leave);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  document.addEventListener("freeze", leave);
  document.addEventListener("resume", wake);
  join();
}
