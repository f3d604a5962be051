// Times a tree of 2,000 nodes, and prints the medians. It passes whatever they are.
import type { Page } from "@playwright/test";
import { settled } from "../e2e/drawing";
import { expect, test } from "../e2e/fixtures";

const NODES = 2000;
const ROUNDS = 21;

/** A tree with five children to a composite, in which every node reads differently. */
function largeTree(): string {
  const node = (id: number): string => {
    const children = [1, 2, 3, 4, 5].map((place) => (id - 2) * 5 + 2 + place).filter((child) => child <= NODES);
    if (children.length === 0)
      return id % 2 ? `Wait id=${id} seconds=${id}` : `CheckBlackboard "health > ${id}" id=${id}`;
    const kind = id % 2 ? "Sequence" : "Selector";
    return `${kind} id=${id} name="Plan ${id}" when="health < ${id}" {\n${children.map(node).join("\n")}\n}`;
  };
  return `format 1\ntree large id=1 {\nblackboard {\nfloat health 100\n}\nRoot id=1 {\n${node(2)}\n}\n}\n`;
}

type Sample = { total: number; server: number };

declare global {
  interface Window {
    /** Resolves once the outline counts this many nodes and that frame has been drawn. */
    drawn(nodes: number): Promise<Sample>;
    sample: Promise<Sample>;
  }
}

/** Runs in the page. An opening is timed from the start of navigation, and an edit from its key. */
function instrument(nodes: number) {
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

async function measure(page: Page, label: string, act: () => Promise<unknown>, { reloads = false } = {}) {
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

test("a tree of 2,000 nodes", async ({ editor, server, page }) => {
  server.write("large.bt.kdl", largeTree());
  // With a commit to compare with, the page also marks what has changed.
  server.commit();
  await page.addInitScript(instrument, NODES);
  await editor.open("large");
  await measure(page, "Open", () => page.reload(), { reloads: true });

  let nodes = NODES;
  const insert = async () => {
    await page.evaluate((count) => void (window.sample = window.drawn(count)), ++nodes);
    await page.keyboard.press("Control+d");
  };
  await page.locator("[data-kind=Wait]").first().click();
  await measure(page, "Insert at reading zoom", insert);

  // Undoing, unlike inserting, leaves the camera where it is.
  await page.keyboard.press("f");
  await expect(page.locator("[data-painted]")).toBeAttached();
  await measure(page, "Undo with all in view", async () => {
    await page.evaluate((count) => void (window.sample = window.drawn(count)), --nodes);
    await page.keyboard.press("Control+z");
  });
});
