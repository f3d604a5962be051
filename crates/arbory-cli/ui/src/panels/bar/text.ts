import { counted } from "../words";

const en = {
  save: "Save",
  saved: "Saved",
  offline: "no server",
  unsaved: (files: number) => `${counted(files, "file")} unsaved`,
  undo: "Undo",
  redo: "Redo",
  export: "Export",
  exportState: { fresh: "up to date", stale: "stale", none: "not yet", blocked: "has errors" },
  exportTo: (folder: string) => `Saves, then exports to ${folder}`,
  otherLanguage: "中文",
  switchLanguage: "Switch to Chinese",
  toDark: "Use the dark theme",
  toLight: "Use the light theme",
  lost: "The server is not answering. Run arbory edit again, and keep this tab open: your edits are waiting.",
  refused: "The server refused this page. Open the address that arbory edit printed.",
  left: (paths: string[]) => `Still unsaved: ${paths.join(", ")}`,
  chooseFolder: "Choose the export folder",
  folder: "Folder",
  folderHelp:
    "Relative to the project, such as `../assets/trees`. It is stored at once in `arbory.kdl`, which `arbory build` reads too.",
  useFolder: "Use this folder",
};

const zh: typeof en = {
  save: "保存",
  saved: "已保存",
  offline: "未连接",
  unsaved: (files) => `${String(files)} 个文件未保存`,
  undo: "撤销",
  redo: "重做",
  export: "导出",
  exportState: { fresh: "已是最新", stale: "已过期", none: "尚未导出", blocked: "有错误" },
  exportTo: (folder) => `先保存，再导出到 ${folder}`,
  otherLanguage: "English",
  switchLanguage: "切换到英文",
  toDark: "使用深色主题",
  toLight: "使用浅色主题",
  lost: "服务器没有响应。请重新运行 arbory edit，并保持此标签页打开：你的修改正在等待发送。",
  refused: "服务器拒绝了此页面。请打开 arbory edit 输出的地址。",
  left: (paths) => `仍未保存：${paths.join("、")}`,
  chooseFolder: "选择导出文件夹",
  folder: "文件夹",
  folderHelp: "相对于项目的路径，例如 `../assets/trees`。它会立即写入 `arbory.kdl`，`arbory build` 也会读取该文件。",
  useFolder: "使用此文件夹",
};

export const text = { en, zh };
