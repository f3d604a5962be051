import { useEffect, useState, type ComponentProps } from "react";
import { create } from "zustand";
import { runCommand } from "../../commands";
import type { Edit } from "../../protocol";
import { attempt } from "../../state/send";
import { TextBox } from "../../widgets";

/** The edit that the text being typed would make. */
export const useTyped = create<{ edit: Edit | null }>(() => ({ edit: null }));

type Props = Omit<ComponentProps<typeof TextBox>, "onCommit" | "onDraft" | "onLeave"> & {
  editFor: (text: string) => Edit;
};

/** A box for one of a node's properties, whose problems show at the foot of the panel before it is stored. */
export function PropertyBox({ editFor, ...rest }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  useEffect(() => {
    if (draft === null) return;
    const edit = editFor(draft);
    useTyped.setState({ edit });
    // The user may have begun to type in the next box before this one's text is stored.
    return () => useTyped.setState((typed) => (typed.edit === edit ? { edit: null } : typed));
  }, [draft, editFor]);
  return (
    <TextBox
      {...rest}
      onDraft={setDraft}
      onCommit={(text, basis) => attempt(editFor(text), basis)}
      onLeave={() => runCommand("canvas")}
    />
  );
}
