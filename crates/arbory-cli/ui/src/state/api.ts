import { inBoth } from "../i18n";
import type { Denial, Translated } from "../protocol";
import { text } from "./text";

const token = new URLSearchParams(location.search).get("token") ?? "";
/** Browsers keep no more than 64 KiB of requests alive in all. */
const MOST_KEPT_ALIVE = 4096;

/** Requests made as the tab closes must outlive it. Others do not ask to, since that is slower. */
let leaving = false;
addEventListener("beforeunload", () => (leaving = true), true);

/** The server answered, and said no. Any other error from a call means that it was not reached. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly denial: Denial,
  ) {
    super(denial.error.en);
  }
}

/** Why a call failed. */
export function reasonOf(error: unknown): Translated {
  return error instanceof Refusal ? error.denial.error : inBoth(text, (t) => t.unreachable);
}

async function call<T>(path: string, request: RequestInit): Promise<T> {
  const response = await fetch(path, {
    ...request,
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
  });
  if (response.ok) return (await response.json()) as T;
  const denial = (await response.json().catch(() => ({}))) as Partial<Denial>;
  const error = inBoth(text, (t) => t.unexpected(response.status));
  throw new Refusal(response.status, { error, conflicts: [], needsSource: false, ...denial });
}

/** Reads a route, such as `/api/search?q=orc`. */
export function get<T>(path: string): Promise<T> {
  return call(path, { method: "GET" });
}

/** Sends `body` to a route as JSON. */
export function post<T>(path: string, body: unknown = {}): Promise<T> {
  const json = JSON.stringify(body);
  return call(path, { method: "POST", body: json, keepalive: leaving && json.length < MOST_KEPT_ALIVE });
}

/** Sends a file to a route as it is. */
export function upload(path: string, file: File): Promise<unknown> {
  return call(path, { method: "POST", body: file });
}

/** The stream on which the server announces each revision, and the debugger's news. */
export const STREAM_ADDRESS = `/api/events?debug&token=${encodeURIComponent(token)}`;
