import { Glyph } from "../../canvas/Glyph";
import { useText } from "../../i18n";
import { labels, withWord, type Labels } from "../../i18n/labels";
import type { Edit, ProjectView } from "../../protocol";
import { edit } from "../../state/send";
import { IconButton, Paged } from "../../widgets";
import { showDialog, type DefinitionSort, type OpenDialog } from "../state";
import { walkList } from "../walkList";
import { text, type Text } from "./text";

type Sort = DefinitionSort | "declare";
/** An event that no file declares has no `removal`. */
type Row = { name: string; detail: string; family?: string; dialog: OpenDialog; removal?: Edit };

function rowsOf({ kinds, definitions }: ProjectView, sort: Sort, label: Labels, t: Text): Row[] {
  if (sort === "declare") {
    return kinds
      .filter((kind) => kind.game)
      .map((declared) => {
        const { name, family } = declared;
        return {
          name,
          detail: withWord(family, label.word),
          family,
          dialog: { is: sort, declared },
          removal: { op: "undeclare", name },
        };
      });
  }
  const row = (name: string, details: string[]): Row => ({
    name,
    detail: details.join(" "),
    dialog: { is: sort, name },
    removal: { op: "undefine", sort, name },
  });
  if (sort === "enum") return definitions.enums.map(({ name, members }) => row(name, members));
  if (sort === "event") {
    return definitions.events.map(({ name, type, lasts, keep, declared }) =>
      !declared
        ? { name, detail: t.undeclared, dialog: { is: sort, name } }
        : row(
            name,
            [withWord(type, label.type), lasts && `lasts=${lasts}`, keep === "all" ? "" : `keep=${keep}`].filter(
              Boolean,
            ),
          ),
    );
  }
  return definitions.slots.map(({ name, parameters }) =>
    row(
      name,
      parameters.map((it) => it.name),
    ),
  );
}

/** The project's declarations of one sort, to add to, change or delete. */
export function Definitions({ project, sort }: { project: ProjectView; sort: Sort }) {
  const t = useText(text);
  const label = useText(labels);
  const { heading, declare } = sort === "declare" ? { heading: t.gameNodes, declare: t.declare } : t[sort];
  const rows = rowsOf(project, sort, label, t);
  return (
    <section className="definitions" aria-label={heading}>
      <h3>
        {heading}
        <IconButton icon="add" label={declare} onClick={() => showDialog({ is: sort })} />
      </h3>
      <Paged items={rows}>
        {(shown) => (
          <ul className="rows" onKeyDown={walkList}>
            {shown.map(({ name, detail, family, dialog, removal }) => (
              <li key={name}>
                <button
                  type="button"
                  className="row"
                  title={removal ? t.editDeclaration(name) : t.editEvent(name)}
                  onClick={() => showDialog(dialog)}
                >
                  {family && <Glyph family={family} />}
                  <span className="row-name">{name}</span>
                  <small>{detail}</small>
                </button>
                {removal && <IconButton icon="delete" label={t.undeclare(name)} onClick={() => void edit(removal)} />}
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}
