import { Refusal } from "./api";
import { useEditor } from "./store";

const RETRY_MS = 500;

function note(connection: "live" | "lost" | "refused") {
  if (useEditor.getState().connection !== connection) useEditor.setState({ connection });
}

/** Repeats a request until the server answers it. */
export async function persist<T>(request: () => Promise<T>): Promise<T | Refusal> {
  for (;;) {
    try {
      const answer = await request();
      note("live");
      return answer;
    } catch (error) {
      if (error instanceof Refusal) {
        note(error.status === 401 ? "refused" : "live");
        return error;
      }
      note("lost");
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
