import { useEffect } from "react";
import { useEditor } from "../../state/store";

type Mark = { tree: string; node: number; status: string };

/** Draws the open tree's share of some marks on the canvas, while the calling component is mounted. */
export function useMarks(marks: Mark[] | undefined) {
  const open = useEditor((editor) => editor.tree?.name);
  const setMarks = useEditor((editor) => editor.setMarks);
  useEffect(() => {
    const own = marks?.filter(({ tree }) => tree === open) ?? [];
    setMarks(Object.fromEntries(own.map(({ node, status }) => [node, status])));
    return () => setMarks({});
  }, [marks, open, setMarks]);
}
