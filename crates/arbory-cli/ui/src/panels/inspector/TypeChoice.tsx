import type { ComponentProps } from "react";
import { useText } from "../../i18n";
import { labels, shortLabels } from "../../i18n/labels";
import { useEditor } from "../../state/store";
import { Choice } from "../../widgets";
import { text } from "./text";
import { typesIn } from "../words";

type Props = Omit<ComponentProps<typeof Choice>, "options" | "labels"> & {
  /** What to call having no type, where that is a choice. Its value is empty. */
  none?: string;
};

/** A list of the types that the project has. */
export function TypeChoice({ none, ...props }: Props) {
  const t = useText(text);
  const label = useText(labels);
  const project = useEditor((editor) => editor.project);
  const options = [...(none === undefined ? [] : [""]), ...(project ? typesIn(project) : [])];
  return (
    <Choice
      aria-label={t.type}
      title={`${t.type}: ${props.value || (none ?? "")}`}
      options={options}
      labels={{ ...shortLabels(options, label.type), "": none ?? "" }}
      {...props}
    />
  );
}
