import { useText } from "../../i18n";
import type { Hit, ProjectView } from "../../protocol";
import { useEditor } from "../../state/store";
import { Empty } from "../../widgets";
import { useAnswer } from "../useAnswer";
import { text } from "./text";

const MOST = 200;

type Props = { project: ProjectView; query: string; kind: string };

/** The names, values and uses that match a query, in all the trees of a kind. */
export function Hits({ project, query, kind }: Props) {
  const t = useText(text);
  const open = useEditor((editor) => editor.open);
  const { answer, error } = useAnswer<Hit[]>(`/api/search?q=${encodeURIComponent(query)}`);
  if (!answer) return <Empty>{error}</Empty>;

  const kinds = new Map(project.trees.map((tree) => [tree.name, tree.kind]));
  const hits = answer.filter((hit) => kind === "" || kinds.get(hit.tree) === kind);
  if (hits.length === 0) return <Empty>{t.noHits}</Empty>;
  return (
    <>
      <ul className="rows">
        {hits.slice(0, MOST).map((hit, index) => (
          <li key={index}>
            <button
              type="button"
              className="row hit"
              title={hit.text}
              onClick={() => void open(hit.tree, hit.node ?? undefined)}
            >
              <span className="row-name">{hit.text}</span>
              <small>{hit.tree}</small>
            </button>
          </li>
        ))}
      </ul>
      {hits.length > MOST && <Empty>{t.more(hits.length - MOST)}</Empty>}
    </>
  );
}
