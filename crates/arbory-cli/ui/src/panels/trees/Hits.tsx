import { kindsMatching } from "../../commands";
import { useSay, useText } from "../../i18n";
import type { Hit, ProjectView } from "../../protocol";
import { treesByName } from "../../state/lookup";
import { openTree } from "../../state/navigation";
import { Empty } from "../../widgets";
import { showInspector, showTest } from "../state";
import { useAnswer } from "../useAnswer";
import { text } from "./text";

const MOST = 200;
const LETTERS_BEFORE = 14;

function visit({ tree, node, test, file, text }: Hit) {
  if (test !== null) return showTest(file, test);
  // A hit that is not a node is a key, unless it is the tree itself.
  showInspector(node === null && text !== tree ? "blackboard" : "node");
  void openTree(tree, node);
}

/** A hit's text from just before the match, which a narrow list would otherwise cut off. */
function Excerpt({ text, query }: { text: string; query: string }) {
  const start = text.toLowerCase().indexOf(query.toLowerCase());
  if (start < 0) return <span className="row-name">{text}</span>;
  const end = start + query.length;
  const before = [...text.slice(0, start)];
  return (
    <span className="row-name">
      {before.length > LETTERS_BEFORE && "…"}
      {before.slice(-LETTERS_BEFORE).join("")}
      <mark>{text.slice(start, end)}</mark>
      {text.slice(end)}
    </span>
  );
}

type Props = { project: ProjectView; query: string; kind: string };

/** The names, values and uses that match a query, in all the trees of a kind and their tests. */
export function Hits({ project, query, kind }: Props) {
  const t = useText(text);
  const say = useSay();
  // Files hold only a kind's name, so the server is told which kinds the query names in other words.
  const kinds = kindsMatching(query, project.kinds).join(",");
  const { answer, error } = useAnswer<Hit[]>(`/api/search?${new URLSearchParams({ q: query, kinds })}`);
  if (!answer) return <Empty>{error && say(error)}</Empty>;

  const trees = treesByName(project.trees);
  const hits = answer.filter((hit) => kind === "" || trees.get(hit.tree)?.kind === kind);
  if (hits.length === 0) return <Empty>{t.noHits}</Empty>;
  return (
    <>
      <ul className="rows">
        {hits.slice(0, MOST).map((hit, index) => (
          <li key={index}>
            <button type="button" className="row hit" title={hit.text} onClick={() => visit(hit)}>
              <Excerpt text={hit.text} query={query} />
              <small>{hit.test === null ? hit.tree : t.inTest(hit.test)}</small>
            </button>
          </li>
        ))}
      </ul>
      {hits.length > MOST && <Empty>{t.more(hits.length - MOST)}</Empty>}
    </>
  );
}
