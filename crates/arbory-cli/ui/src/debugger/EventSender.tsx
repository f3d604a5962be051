import { useState } from "react";
import { useText } from "../i18n";
import type { Receivers } from "../protocol";
import { Choice } from "../widgets";
import { ask, isLive, useDebug } from "./state";
import { text } from "./text";

const RECEIVERS: Receivers[] = ["agent", "group", "everyone"];

/** Raises one of the events that the game's trees wait for. It takes no room if they wait for none. */
export function EventSender() {
  const t = useText(text).events;
  const events = useDebug((debug) => debug.events);
  const sent = useDebug((debug) => debug.sent);
  const [live, paused] = [useDebug(isLive), useDebug(({ status }) => status?.paused)];
  const [name, setName] = useState("");
  const [value, setValue] = useState("");
  const [to, setTo] = useState<Receivers>("agent");
  const event = events.find((it) => it.name === name) ?? events[0];
  if (!live || !event) return null;

  const raise = () => {
    useDebug.setState({ sent: null });
    void ask({ ask: "sendEvent", event: event.name, text: event.type === null ? "" : value, to });
  };
  return (
    <form
      className="event-sender"
      aria-label={t.label}
      onSubmit={(submitted) => {
        submitted.preventDefault();
        raise();
      }}
    >
      <h3>{t.label}</h3>
      <Choice aria-label={t.event} value={event.name} options={events.map((it) => it.name)} onChoose={setName} />
      {event.type !== null && (
        <input
          className="code"
          aria-label={t.value}
          placeholder={event.type}
          value={value}
          onChange={({ target }) => setValue(target.value)}
        />
      )}
      <Choice
        aria-label={t.to}
        value={to}
        options={RECEIVERS}
        labels={t.receivers}
        onChoose={(chosen) => setTo(RECEIVERS.find((it) => it === chosen) ?? to)}
      />
      <button type="submit">{t.send}</button>
      <small role="status">{sent && (paused ? t.sentInPause(sent.event) : t.sent(sent.event))}</small>
    </form>
  );
}
