const en = {
  dismiss: "Dismiss",
  close: "Close",
  unreadableTitle: (path: string) => `${path} does not parse`,
  unreadableBody: "The editor leaves this file alone. Mend it in a text editor, and its trees appear here at once.",
  fileBody: "This is not part of a tree. Change it in a text editor, and the page follows at once.",
};

const zh: typeof en = {
  dismiss: "关闭提示",
  close: "关闭",
  unreadableTitle: (path) => `${path} 无法解析`,
  unreadableBody: "编辑器不会改动此文件。请在文本编辑器中修正，其中的树会立即显示在这里。",
  fileBody: "这部分内容不属于任何树。请在文本编辑器中修改，页面会立即更新。",
};

export const text = { en, zh };
