const en = {
  dismiss: "Dismiss",
  close: "Close",
  clashTitle: (path: string) => `${path} has changed on disk`,
  clashBody: "You have unsaved edits to it too. Nothing is overwritten until you choose a version.",
  mine: "Your version",
  disk: "On disk",
  gone: "The file is empty, or has been removed.",
  later: "Decide later",
  keepMine: "Keep mine",
  takeDisk: "Take the disk's",
  unreadableTitle: (path: string) => `${path} does not parse`,
  unreadableBody: "The editor leaves this file alone. Mend it in a text editor, and its trees appear here at once.",
  fileBody: "This is not part of a tree. Change it in a text editor, and the page follows at once.",
  conflictTitle: "The project changed in the meantime",
  conflictBody:
    "Another tab, or a program on disk, got there just before your last action. The page now shows that change. Apply your action on top of it?",
  discard: "Discard mine",
  apply: "Apply mine",
};

const zh: typeof en = {
  dismiss: "关闭提示",
  close: "关闭",
  clashTitle: (path) => `${path} 在磁盘上已被更改`,
  clashBody: "你对它也有未保存的修改。在你选择版本之前，不会覆盖任何内容。",
  mine: "你的版本",
  disk: "磁盘上的版本",
  gone: "文件为空，或已被删除。",
  later: "稍后决定",
  keepMine: "保留我的",
  takeDisk: "采用磁盘上的",
  unreadableTitle: (path) => `${path} 无法解析`,
  unreadableBody: "编辑器不会改动此文件。请在文本编辑器中修正，其中的树会立即显示在这里。",
  fileBody: "这部分内容不属于任何树。请在文本编辑器中修改，页面会立即更新。",
  conflictTitle: "项目刚刚发生了变化",
  conflictBody:
    "另一个标签页或磁盘上的程序抢在你上一步操作之前做了修改，页面已显示该修改。要在此基础上应用你的操作吗？",
  discard: "放弃我的操作",
  apply: "应用我的操作",
};

export const text = { en, zh };
