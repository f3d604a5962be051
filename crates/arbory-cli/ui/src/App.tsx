import "./app.css";
import { Commands } from "./commands/Commands";
import { MissingKeys } from "./commands/MissingKeys";
import { ConflictPanel } from "./conflicts/ConflictPanel";
import { AgentList, Arena, Banners, Debugger } from "./debugger";
import { useDroppedFiles } from "./drops";
import { Outline } from "./outline/Outline";
import { Dialogs, Dock, EmptyState, Import, Inspector, TopBar, TreeList } from "./panels";
import { OpenTree } from "./stage/OpenTree";
import { modelOf } from "./state/model";
import { useEditor } from "./state/store";

function Middle() {
  const model = useEditor(modelOf);
  return model ? <OpenTree model={model} /> : <EmptyState />;
}

export function App() {
  useDroppedFiles();
  return (
    <div className="app">
      <div className="app-top">
        <TopBar />
      </div>
      <div className="app-left">
        <TreeList />
        <AgentList />
        <Outline />
      </div>
      <main className="app-centre">
        <div className="app-stage">
          <Middle />
          <Banners />
          <MissingKeys />
          <ConflictPanel />
        </div>
        <Dock />
      </main>
      <div className="app-right">
        <Arena />
        <Inspector />
      </div>
      <Commands />
      <Debugger />
      <Dialogs />
      <Import />
    </div>
  );
}
