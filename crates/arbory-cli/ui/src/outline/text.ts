const en = { outline: "Outline", draft: "draft" };
const zh: typeof en = { outline: "大纲", draft: "草稿" };

export const text = { en, zh };
