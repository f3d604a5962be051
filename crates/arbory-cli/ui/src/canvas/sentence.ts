import type { Language } from "../i18n";
import { labels } from "../i18n/labels";
import type { KindView, NodeView } from "../protocol";
import { property } from "../state/model";
import { wording } from "./wording";

export type Tone = "title" | "plain" | "value" | "guard" | "condition" | "note" | "missing";
export type Phrase = { text: string; tone: Tone }[];

/** Families whose parents are known by their kind, so that the sentence only explains it. */
const HEADED = ["root", "gated", "ordered", "composite"];

/** What a node says, as a headline followed by its details. `sentence` names another than its kind's. */
export function describe(node: NodeView, kind: KindView | undefined, language: Language, sentence?: string): Phrase[] {
  const { sentences, choices, common, comma } = wording[language];
  const unsaid = new Map(node.properties.map(({ name, text }) => [name, text]));
  const choice = (name: string, text: string) => {
    // An event may be called `any`, and that is no choice.
    const isName = kind?.parameters.some((it) => it.name === name && it.form === "event");
    const setting = `${name}=${text.replace(/^#/, "")}`;
    return isName || (kind?.game && name !== "enabled")
      ? undefined
      : (choices[`${node.kind} ${setting}`] ?? choices[setting]);
  };

  const shown = (name: string, text: string) => {
    const isWord = kind?.parameters.some((parameter) => parameter.name === name && parameter.words.includes(text));
    return (isWord ? labels[language].word(text) : undefined) ?? (text || '""');
  };

  const fill = (template: string, words: Tone, values: Tone): Phrase =>
    template
      .replace(/\[([^{]*\{(\w+)\}[^\]]*)\]/g, (_, part: string, name: string) => (unsaid.has(name) ? part : ""))
      .split(/\{(\w+)\}/)
      .map((piece, index) => {
        if (index % 2 === 0) return { text: piece, tone: words };
        unsaid.delete(piece);
        const text = property(node, piece) ?? kind?.parameters.find(({ name }) => name === piece)?.default;
        if (text == null) return { text: "?", tone: "missing" };
        const chosen = choice(piece, text);
        const listed = piece === "is" || piece === "wake" ? text.trim().split(/\s+/).join(", ") : text;
        return chosen ? { text: chosen, tone: words } : { text: shown(piece, listed), tone: values };
      });

  const special = node.properties.map(({ name }) => sentences[`${node.kind} ${name}`]).find(Boolean);
  const template = kind && !kind.game ? (special ?? sentences[sentence ?? kind.name]) : undefined;
  const headed =
    template === undefined ||
    (HEADED.includes(kind?.family ?? "") && kind?.maxChildren !== 0 && kind?.name !== "State");
  const said = fill(template ?? "", headed || node.name ? "plain" : "title", "value");
  const headline: Phrase = node.name ? [{ text: node.name, tone: "title" }] : [];
  if (headed) headline.push(node.name ? { text: `  ${node.kind}`, tone: "plain" } : { text: node.kind, tone: "title" });

  const guards = Object.entries(common).flatMap(([name, guard]): Phrase[] => {
    const text = unsaid.get(name);
    // A game's node keeps a parameter that has the name of a time.
    if (text === undefined || kind?.parameters.some((it) => it.name === name)) return [];
    unsaid.delete(name);
    const chosen = choice(name, text);
    return [chosen ? [{ text: chosen, tone: "guard" }] : fill(guard, "guard", "condition")];
  });

  if (node.disabled) guards.unshift([{ text: choices["enabled=false"] ?? "", tone: "guard" }]);

  const rest = [...unsaid].map(([name, text]): Phrase => {
    const chosen = choice(name, text);
    if (chosen) return [{ text: chosen, tone: "plain" }];
    const output = kind?.parameters.some((parameter) => parameter.name === name && parameter.output);
    const called = labels[language].parameter(kind, name) ?? name;
    const label = !output ? called : name === text ? "→" : `${called}\u00a0→`;
    return [
      { text: `${label}\u00a0`, tone: "plain" },
      { text: shown(name, text), tone: "value" },
    ];
  });
  const listed = rest.flatMap((phrase, index): Phrase =>
    index ? [{ text: comma, tone: "plain" }, ...phrase] : phrase,
  );
  if (template === undefined && rest.length === 1 && !node.name)
    headline.push({ text: " ", tone: "plain" }, ...listed.splice(0));

  const note: Phrase = node.note ? [{ text: node.note, tone: "note" }] : [];
  return [headline, ...(headline.length ? [...guards, said] : [said, ...guards]), listed, note]
    .map((phrase) => phrase.filter(({ text }) => text !== ""))
    .filter((phrase) => phrase.length > 0);
}

/** A node in a few words, for lists. */
export function title(node: NodeView, kind: KindView | undefined, language: Language): string {
  return node.name ?? plain(describe(node, kind, language)[0] ?? []);
}

export function plain(phrase: Phrase): string {
  return phrase.map(({ text }) => text.replaceAll("\u00a0", " ")).join("");
}
