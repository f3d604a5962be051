import { useText } from "../i18n";
import type { DebugSource } from "../protocol";
import { Choice } from "../widgets";
import { send, useDebug } from "./state";
import { text } from "./text";

/** Goes between the game, its earlier runs and a recording. It takes no room while there is only one. */
export function SourceChoice() {
  const t = useText(text);
  const { link, sources } = useDebug(({ relay }) => relay);
  if (link === null || sources.length < 2) return null;
  const runs = sources.filter(({ kind }) => kind.is === "earlierRun");
  const label = (source: DebugSource) => {
    const { kind, name } = source;
    if (kind.is === "earlierRun") return t.sources.earlierRun(runs.indexOf(source) + 1, t.clock(kind.ended));
    return kind.is === "game" ? t.sources.game(name) : t.sources.recording;
  };
  return (
    <Choice
      aria-label={t.sources.label}
      value={link}
      options={sources.map((it) => it.link)}
      labels={Object.fromEntries(sources.map((it) => [it.link, label(it)]))}
      onChoose={(chosen) => void send({ command: "show", link: chosen })}
    />
  );
}
