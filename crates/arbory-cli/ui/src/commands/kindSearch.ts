import { wording } from "../canvas/wording";
import { labels } from "../i18n/labels";
import type { KindView } from "../protocol";
import { FIT, score, startsWord } from "./match";

/** What a built-in kind is called in each language. */
function namesOf(kind: KindView): string[] {
  const chinese = labels.zh.kind(kind);
  return chinese ? [chinese, kind.name.replace(/\B[A-Z]/g, " $&")] : [];
}

/** The fixed stretches of text that a kind's cards can show, in both languages. One of the game's goes by its sort. */
function phrasesOf(kind: KindView): string[] {
  if (kind.game) return [kind.family, labels.zh.word(kind.family) ?? ""];
  return Object.values(wording).flatMap(({ sentences, choices }) => {
    const own = Object.entries(sentences).filter(([key]) => key.split(" ")[0] === kind.name);
    const said = (name: string) => {
      const parameter = kind.parameters.find((it) => it.name === name);
      const values = parameter?.type === "bool" ? ["true"] : (parameter?.words ?? []);
      return values.flatMap((value) => choices[`${kind.name} ${name}=${value}`] ?? choices[`${name}=${value}`] ?? []);
    };
    const filled = own.flatMap(([, template]) => [
      template,
      ...kind.parameters.flatMap(({ name }) => said(name).map((choice) => template.replace(`{${name}}`, choice))),
    ]);
    const stretches = filled.flatMap((template) => template.replace(/[[\]]/g, "").split(/\{\w+\}/));
    return [...stretches, ...kind.parameters.flatMap(({ name }) => said(name))];
  });
}

/** How well a query fits a kind's labels, or the words on its cards. */
export function kindFit(query: string, kind: KindView): number {
  const named = namesOf(kind).filter((name) => startsWord(query, name));
  if (named.length > 0) return Math.max(...named.map((name) => score(query, name)));
  return phrasesOf(kind).some((phrase) => startsWord(query, phrase)) ? FIT.wording : FIT.none;
}

/** The names of the kinds whose Chinese or English label, or whose cards' wording, matches `query`. */
export function kindsMatching(query: string, kinds: KindView[]): string[] {
  const wanted = query.trim();
  return wanted === "" ? [] : kinds.filter((kind) => kindFit(wanted, kind) > FIT.none).map(({ name }) => name);
}
