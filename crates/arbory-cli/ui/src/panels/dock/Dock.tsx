import { useCommand } from "../../commands";
import { CrowdPanel, DebugPanel, debugText, isAttached, useDebug } from "../../debugger";
import { useText } from "../../i18n";
import { useEditor } from "../../state/store";
import { text as tracksText } from "../../tracks/text";
import { Tracks } from "../../tracks/Tracks";
import { IconButton, Tabs } from "../../widgets";
import { showDock, usePanels, type DockTab } from "../state";
import "./dock.css";
import { Problems } from "./Problems";
import { playOrPause, reset, stepBack, tick } from "./simulation";
import { Tests } from "./Tests";
import { text } from "./text";
import { TryIt } from "./TryIt";

const CONTENT = { problems: Problems, try: TryIt, tests: Tests, tracks: Tracks, debug: DebugPanel, crowd: CrowdPanel };

function focusTab(tab: DockTab) {
  showDock(tab);
  document.getElementById(`tab-${tab}`)?.focus();
}

const inTryIt = (action: () => unknown) => () => {
  showDock("try");
  action();
};

export function Dock() {
  const t = useText(text);
  const { dock, dockFolded } = usePanels();
  const problems = useEditor((editor) => editor.project?.problems) ?? [];
  const severity = problems.some((problem) => problem.severity === "error") ? "error" : "warning";
  const { debug, crowd } = useText(debugText);
  const attached = useDebug(isAttached);
  const alerts = useDebug((debugging) => debugging.crowd?.alerts.length ?? 0);
  const { tracks, show: showTracks } = useText(tracksText);
  const hasTimeline = useEditor(({ tree }) => Object.keys(tree?.timelines ?? {}).length > 0);
  const Content = CONTENT[dock];

  useCommand({ id: "problems", keys: "Alt+1", label: t.show(t.problems), run: () => focusTab("problems") });
  useCommand({ id: "try", keys: "Alt+2", label: t.show(t.try), run: () => focusTab("try") });
  useCommand({ id: "tests", keys: "Alt+3", label: t.show(t.tests), run: () => focusTab("tests") });
  useCommand({ id: "tracks", keys: "Alt+T", label: showTracks, run: () => focusTab("tracks") });
  useCommand({ id: "play", keys: "Alt+P", label: t.playOrPause, run: inTryIt(playOrPause) });
  useCommand({ id: "step", keys: "Alt+S", label: t.stepOnce, run: inTryIt(tick) });
  useCommand({ id: "stepBack", keys: "Alt+Z", label: t.stepBack, run: inTryIt(stepBack) });
  useCommand({ id: "reset", keys: "Alt+R", label: t.resetRun, run: inTryIt(reset) });

  const badge = problems.length > 0 && <span className={`count count-${severity}`}>{problems.length}</span>;
  return (
    <section className="dock" data-tab={dockFolded ? undefined : dock}>
      <Tabs
        tabs={[
          { id: "problems", label: t.problems, badge },
          { id: "try", label: t.try },
          { id: "tests", label: t.tests },
          ...(hasTimeline || dock === "tracks" ? [{ id: "tracks" as const, label: tracks }] : []),
          { id: "debug", label: debug },
          ...(attached
            ? [{ id: "crowd" as const, label: crowd, badge: alerts > 0 && <span className="count">{alerts}</span> }]
            : []),
        ]}
        current={dock}
        onChoose={showDock}
        extra={
          <IconButton
            icon={dockFolded ? "unfold" : "fold"}
            label={dockFolded ? t.unfold : t.fold}
            onClick={() => usePanels.setState({ dockFolded: !dockFolded })}
          />
        }
      >
        {!dockFolded && <Content />}
      </Tabs>
    </section>
  );
}
