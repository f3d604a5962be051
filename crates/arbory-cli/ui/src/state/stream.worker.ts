// Holds the server's stream for all tabs. A tab sends the stream's address to join, and null to leave.
import type { StreamEvent } from "./stream";

const tabs = new Set<MessagePort>();
let stream: EventSource | null = null;

function tell(event: StreamEvent) {
  for (const tab of tabs) tab.postMessage(event);
}

/** The server tells everything afresh on a new stream, which is what a tab that joins needs. */
function reopen(address: string) {
  stream?.close();
  stream = new EventSource(address);
  stream.onmessage = ({ data }) => tell({ is: "revision", data: data as string });
  stream.addEventListener("debug", ({ data }) => tell({ is: "debug", data: data as string }));
  stream.onerror = () => {
    stream?.close();
    tell({ is: "lost" });
  };
}

addEventListener("connect", (event) => {
  for (const tab of (event as MessageEvent).ports) {
    tab.onmessage = ({ data: address }: MessageEvent<string | null>) => {
      if (address !== null) {
        tabs.add(tab);
        reopen(address);
      } else if (tabs.delete(tab) && tabs.size === 0) {
        stream?.close();
      }
    };
  }
});
