import { useText } from "../i18n";
import { showDock, showInspector } from "../panels/state";
import type { Alert, Branch } from "../protocol";
import { Icon } from "../widgets";
import { goTo } from "./calls";
import { NodeLink, Sentence } from "./Sentence";
import { ask, isLive, isPast, useDebug } from "./state";
import { text } from "./text";

const link = ({ node, label }: Branch) => <NodeLink at={node} label={label} />;

/** A trouble, what to try, and perhaps who has it. */
export function AlertView({ alert, listsAgents }: { alert: Alert; listsAgents?: boolean }) {
  const t = useText(text);
  const { trouble, remedy, agents, count, since, ended } = alert;
  const canList = useDebug((debug) => isLive(debug) && !isPast(debug));
  const flaps = trouble.is === "flapping";
  const parts = flaps
    ? { first: link(trouble.first), second: link(trouble.second), switches: trouble.switches }
    : { at: link(trouble.at), span: t.span(trouble.seconds) };
  const when = remedy.try === "looserWhile" && <code>{remedy.when}</code>;

  const back = remedy.try === "margin" && link(remedy.back);

  async function inspect(agent: string) {
    await ask({ ask: "select", agent });
    showDock("debug");
    showInspector("why");
    goTo(flaps ? trouble.first.node : trouble.at.node);
  }

  function listAll() {
    useDebug.setState({ wanted: { search: "", among: { state: "alert", trouble }, from: 0 } });
    document.querySelector<HTMLElement>(".agents input")?.focus();
  }

  return (
    <div className="alert" data-trouble={trouble.is}>
      <Icon name="warning" />
      <div>
        <p>
          <Sentence text={t.alerts[trouble.is]} parts={parts} />{" "}
          {ended !== null && <small>{t.over(t.clock(since), t.clock(ended))}</small>}
        </p>
        <p className="alert-remedy">
          <Sentence text={t.remedies[remedy.try]} parts={{ at: link(remedy.at), when, back }} />
        </p>
        {listsAgents && (
          <p className="chips">
            {t.agentCount(count)}
            {agents.map(({ id, name }) => (
              <button key={id} type="button" onClick={() => void inspect(id)}>
                {name}
              </button>
            ))}
            {count > agents.length && canList && (
              <button type="button" onClick={listAll}>
                {t.listAll}
              </button>
            )}
          </p>
        )}
      </div>
    </div>
  );
}
