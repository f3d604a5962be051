/** The parts of the page that show the open tree. */
const TREE = ".app-stage, .outline";
/** The parts that serve whichever panel was in use before them. */
const SHARED = ".top-bar, .notice, dialog";

let isOnTree = true;

/** Whether the user is working on the tree, and not in another panel. Only then do the tree's keys act. */
export function treeHasKeys(): boolean {
  return isOnTree;
}

/**
 * Notes the panel that was last used. The focus alone cannot tell, because it falls to the body when
 * a control is removed, when plain text is clicked, and in Safari when a button is clicked.
 */
export function followFocus() {
  const note = ({ target }: Event) => {
    if (target instanceof Element && !target.closest(SHARED)) isOnTree = target.closest(TREE) !== null;
  };
  addEventListener("focusin", note, true);
  addEventListener("pointerdown", note, true);
}
