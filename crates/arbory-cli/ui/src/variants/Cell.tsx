import { useText } from "../i18n";
import { valuesOf, zeroOf } from "../panels/words";
import type { ConstantView, Edit, ProjectView, VariantCell } from "../protocol";
import { attempt, edit } from "../state/send";
import { Choice, IconButton, TextBox } from "../widgets";
import { text } from "./text";

const BOOLS = ["false", "true"];

type Props = { project: ProjectView; row: string; isBase: boolean; constant: ConstantView; cell: VariantCell };

/** One constant's value in a variant, or its default in the tree. */
export function Cell({ project, row, isBase, constant: { name, type }, cell }: Props) {
  const t = useText(text);
  const isOwn = cell.from === row;
  const setting = (text: string | null): Edit => ({ op: "setConstant", tree: row, constant: name, text });
  const values = type === "bool" ? BOOLS : valuesOf(type, project);
  // Nothing at all is a value of these types. In any other box, it takes the variant's own value away.
  const mayBeEmpty = type === "string" || type?.startsWith("list of ");
  const control = {
    "aria-label": t.cell(name, row),
    title: isOwn ? undefined : t.inherited(cell.from),
    disabled: type === null,
  };

  return (
    <td data-value={isBase ? "default" : isOwn ? "own" : "inherited"}>
      <div>
        {values ? (
          <Choice
            {...control}
            value={cell.text || (values[0] ?? "")}
            options={values}
            onChoose={(value) => void edit(setting(value))}
          />
        ) : (
          <TextBox
            {...control}
            className="code"
            value={cell.text}
            placeholder={type === null ? "" : zeroOf(type)}
            onFocus={({ currentTarget }) => currentTarget.select()}
            onCommit={(typed, basis) => attempt(setting(typed.trim() === "" && !mayBeEmpty ? null : typed), basis)}
          />
        )}
        {isOwn && !isBase && (
          <IconButton icon="reset" label={t.reset(name, row)} onClick={() => void edit(setting(null))} />
        )}
      </div>
    </td>
  );
}
