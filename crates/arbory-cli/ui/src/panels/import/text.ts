import { counted } from "../words";

const en = {
  import: "Import BehaviorTree.CPP, Behavior3 or LimboAI files",
  importButton: "Import…",
  showReport: "Show the last import's report",
  report: "Report",
  imported: (trees: number) => `Imported ${counted(trees, "tree")}`,
  importedBody: "These new files are written when you save, and Undo takes them out again. No other file has changed.",
  leftOut: (files: number) =>
    `${counted(files, "file")} could not be imported. Mend the errors below, undo this import, and import all the files again.`,
  failed: "Nothing was imported",
  failedBody: "The project is as it was. Files that include each other must be imported together.",
  emptyBody: "These files hold no trees, and no nodes to declare.",
  exact: "Everything was carried over as it stood.",
  onlyDeclarations: "No trees",
  kinds: {
    error: ["Errors", ""],
    unconverted: ["Not converted", "A marked node holds each one's text. Rewrite it."],
    changed: ["Changed", "These behave differently here."],
    renamed: ["Renamed", "These have other names here."],
    inferred: ["Inferred", "The files did not say, so these were worked out from their uses."],
    merged: ["Merged", "Copies that were imported once."],
  } as Record<string, [string, string]>,
  close: "Close",
  unreadable: (name: string) =>
    `“${name}” cannot be read. If it is a folder, drop its files, or use \`arbory import\`.`,
  tooLarge: (mebibytes: number) => `The page imports up to ${String(mebibytes)} MiB at once. Use \`arbory import\`.`,
};

const zh: typeof en = {
  import: "导入 BehaviorTree.CPP、Behavior3 或 LimboAI 文件",
  importButton: "导入…",
  showReport: "显示上次导入的报告",
  report: "报告",
  imported: (trees) => `已导入 ${String(trees)} 棵树`,
  importedBody: "这些新文件在保存时写入，撤销即可将其移除。其他文件均未改动。",
  leftOut: (files) => `有 ${String(files)} 个文件未能导入。请修正下列错误，撤销本次导入，再重新导入全部文件。`,
  failed: "未导入任何内容",
  failedBody: "项目保持原样。相互包含的文件必须一起导入。",
  emptyBody: "这些文件中没有树，也没有需要声明的节点。",
  exact: "所有内容均已原样导入。",
  onlyDeclarations: "没有树",
  kinds: {
    error: ["错误", ""],
    unconverted: ["未转换", "原文保存在带标记的节点中，需要改写。"],
    changed: ["行为有变", "它们在这里的行为有所不同。"],
    renamed: ["已改名", "它们在这里使用别的名称。"],
    inferred: ["推断所得", "文件中没有说明，根据用法推断而来。"],
    merged: ["已合并", "相同的副本只导入一次。"],
  },
  close: "关闭",
  unreadable: (name) => `无法读取“${name}”。如果它是文件夹，请拖入其中的文件，或使用 \`arbory import\`。`,
  tooLarge: (mebibytes) => `页面一次最多导入 ${String(mebibytes)} MiB。请使用 \`arbory import\`。`,
};

export const text = { en, zh };
