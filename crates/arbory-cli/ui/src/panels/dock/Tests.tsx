import { useCallback, useEffect, useMemo, useState } from "react";
import { useSay, useText } from "../../i18n";
import type { TestReport, TestResult } from "../../protocol";
import { post, reasonOf } from "../../state/api";
import { openTree } from "../../state/navigation";
import { inTurn } from "../../state/queue";
import { edit } from "../../state/send";
import { useEditor } from "../../state/store";
import { Empty, Icon, IconButton, Paged } from "../../widgets";
import { usePanels } from "../state";
import { walkList } from "../walkList";
import { text } from "./text";
import { useMarks } from "./useMarks";

function reveal(row: HTMLElement | null) {
  row?.scrollIntoView({ block: "nearest" });
}

export function Tests() {
  const t = useText(text);
  const say = useSay();
  const revision = useEditor((editor) => editor.project?.revision);
  const [result, setResult] = useState<{ report: TestReport; revision?: number } | null>(null);
  const [busy, setBusy] = useState(false);
  const sought = usePanels((panels) => panels.test);
  const report = result?.report;

  const run = useCallback(async () => {
    setBusy(true);
    // The tests must see the edits that are still on their way.
    const { project, notify } = await inTurn(useEditor.getState);
    try {
      setResult({ report: await post<TestReport>("/api/tests"), revision: project?.revision });
    } catch (error) {
      notify(reasonOf(error));
    }
    setBusy(false);
  }, []);

  const remove = async (file: string, name: string) => {
    if (await edit({ op: "deleteTest", file, name })) await run();
  };

  // A test that a search has found may be newer than the report.
  useEffect(() => void run(), [run, sought]);
  useEffect(() => () => void usePanels.setState({ test: null }), []);
  // Without any test every node is uncovered, which says nothing.
  const uncovered = useMemo(
    () => (report?.tests.length ? report.uncovered.map((node) => ({ ...node, status: "uncovered" })) : []),
    [report],
  );
  useMarks(uncovered);

  const found = report?.tests.find(({ file, name }) => file === sought?.file && name === sought.name);
  const tests = useMemo(() => {
    const rank = (test: TestResult) => (test === found ? -1 : Number(test.passed));
    return report?.tests.toSorted((a, b) => rank(a) - rank(b)) ?? [];
  }, [report, found]);
  const failed = tests.filter((test) => !test.passed).length;
  return (
    <>
      <div className="dock-bar">
        <button type="button" className="primary" onClick={() => void (busy || run())}>
          <Icon name="play" />
          {t.runTests}
        </button>
        <span className="dock-summary" role="status">
          {busy && t.running}
          {!busy && tests.length > 0 && (
            <span className="state" data-state={failed > 0 ? "failure" : "success"}>
              {t.tally(tests.length - failed, failed)}
            </span>
          )}
          {!busy && result && result.revision !== revision && t.outdated}
        </span>
      </div>
      {report && tests.length === 0 && <Empty>{t.noTests}</Empty>}
      {report && tests.length > 0 && (
        <div className="dock-columns">
          <section className="test-results" aria-label={t.tests} tabIndex={0}>
            <Paged items={tests}>
              {(shown) => (
                <ul>
                  {shown.map(({ name, file, passed, detail }, index) => (
                    <li
                      key={index}
                      ref={index === 0 && found ? reveal : undefined}
                      title={file}
                      aria-current={(index === 0 && found !== undefined) || undefined}
                    >
                      <Icon name={passed ? "check" : "error"} />
                      <span>{name}</span>
                      <IconButton icon="delete" label={t.deleteTest(name)} onClick={() => void remove(file, name)} />
                      {!passed && <pre>{detail.map(say).join("\n")}</pre>}
                    </li>
                  ))}
                </ul>
              )}
            </Paged>
          </section>
          <Uncovered nodes={report.uncovered} />
        </div>
      )}
    </>
  );
}

/** The open tree's uncovered nodes one by one, and a count for each other tree. */
function Uncovered({ nodes }: { nodes: TestReport["uncovered"] }) {
  const t = useText(text);
  const current = useEditor((editor) => editor.tree);

  const name = current?.name;
  const { here, elsewhere } = useMemo(() => {
    const [here, counts] = [new Set<number>(), new Map<string, number>()];
    for (const { tree, node } of nodes) {
      if (tree === name) here.add(node);
      else counts.set(tree, (counts.get(tree) ?? 0) + 1);
    }
    return { here, elsewhere: [...counts].map(([tree, count]) => ({ tree, node: null, label: t.nodes(count) })) };
  }, [nodes, name, t]);
  const rows = [
    ...(current?.nodes ?? [])
      .filter(({ key }) => here.has(key))
      .map(({ key, name, kind }) => ({ tree: current?.name ?? "", node: key, label: name ?? kind })),
    ...elsewhere,
  ];

  return (
    <section aria-label={t.uncovered}>
      <h3>{t.uncovered}</h3>
      {nodes.length === 0 && <Empty>{t.allCovered}</Empty>}
      <Paged items={rows}>
        {(shown) => (
          <ul className="rows" onKeyDown={walkList}>
            {shown.map(({ tree, node, label }, index) => (
              <li key={index}>
                <button type="button" className="row" onClick={() => void openTree(tree, node)}>
                  <span className="row-name">{label}</span>
                  <small>{tree}</small>
                </button>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}
