import { useText } from "../i18n";
import { Keys, Popup } from "./Popup";
import { dismiss } from "./questions";
import { useRegistry, type Group } from "./registry";
import { text } from "./text";

const GROUPS: Group[] = ["add", "edit", "arrange", "select", "view", "project", "debug"];

/** Every command's keys, and what the mouse does. */
export function Shortcuts() {
  const t = useText(text);
  const commands = useRegistry((registry) => registry.commands);
  return (
    <Popup className="shortcuts" aria-label={t.shortcuts}>
      <header>
        <h2>{t.shortcuts}</h2>
        <button onClick={dismiss}>{t.close}</button>
      </header>
      <div className="shortcuts-columns">
        {GROUPS.map((group) => (
          <section key={group}>
            <h3>{t.groups[group]}</h3>
            {commands
              .filter((command) => command.group === group && command.keys.length > 0)
              .map(({ id, label, keys }) => (
                <p key={id}>
                  {label} <Keys keys={keys[0]} />
                </p>
              ))}
          </section>
        ))}
        <section>
          <h3>{t.groups.mouse}</h3>
          {t.mouse.map(([what, how]) => (
            <p key={what}>
              {what} <small>{how}</small>
            </p>
          ))}
        </section>
      </div>
    </Popup>
  );
}
