import type { Page } from "@playwright/test";
import { settled } from "../e2e/drawing";

const ROUNDS = 21;

type Sample = { total: number; server: number };

declare global {
  interface Window {
    /** Resolves once the outline counts this many nodes and that frame has been drawn. */
    drawn(nodes: number): Promise<Sample>;
    sample: Promise<Sample>;
  }
}

/** Runs in the page. An opening is timed from the start of navigation, and an edit from its key. */
export function instrument(nodes: number) {
  let start = 0;
  addEventListener("keydown", (event) => (start = event.timeStamp), true);
  window.drawn = (count) =>
    new Promise((resolve) => {
      const finish = () => {
        const requests = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
        const server = requests
          .filter(({ name, startTime }) => startTime >= start && /\/api\/(view|command)/.test(name))
          .reduce((sum, request) => sum + request.responseEnd - request.requestStart, 0);
        resolve({ total: performance.now() - start, server });
      };
      const observer = new MutationObserver(() => {
        const counted = document.querySelector(".outline h2 small")?.textContent === String(count);
        if (!counted || !document.querySelector("[data-node], [data-painted]")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(finish));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
  window.sample = window.drawn(nodes);
}

export async function measure(page: Page, label: string, act: () => Promise<unknown>, { reloads = false } = {}) {
  // The processor time of the page's thread, which other work on the machine hardly changes.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const worked = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
  };
  const samples: (Sample & { work: number })[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const before = await worked();
    await act();
    samples.push({ ...(await page.evaluate(() => window.sample)), work: (await worked()) - before });
    await settled(page);
  }
  const median = (part: (sample: (typeof samples)[number]) => number) => {
    const sorted = samples.map(part).sort((a, b) => a - b);
    return `${sorted[Math.floor(ROUNDS / 2)]?.toFixed(0)} ms`.padStart(8);
  };
  const shares = `server ${median(({ server }) => server)}   page ${median(({ total, server }) => total - server)}`;
  // A reload starts the count of processor time afresh.
  const cpu = reloads ? "" : `   page's CPU ${median(({ work }) => work)}`;
  console.log(`${label.padEnd(28)} ${median(({ total }) => total)}   ${shares}${cpu}`);
  await session.detach();
}

/** Presses a key that leaves the tree with this many nodes. */
export async function press(page: Page, key: string, nodes: number) {
  await page.evaluate((count) => void (window.sample = window.drawn(count)), nodes);
  await page.keyboard.press(key);
}
