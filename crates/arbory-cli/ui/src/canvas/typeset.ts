import type { Phrase, Tone } from "./sentence";

export const LINE_HEIGHT = 18;
const MAX_WIDTH = 200;
/** Expressions read badly when broken, so they may run wider than prose. */
const MAX_CONDITION_WIDTH = 240;
const MAX_LINES = 4;

/** Each tone's font, which canvas.css repeats for the cards that are in the document. */
const FONTS: Record<Tone, [style: string, family: string]> = {
  title: ["600 13px", "--sans"],
  plain: ["12px", "--sans"],
  value: ["11.5px", "--mono"],
  guard: ["600 12px", "--sans"],
  condition: ["11.5px", "--mono"],
  note: ["italic 11.5px", "--sans"],
  missing: ["600 13px", "--sans"],
};

export function fontOf(tone: Tone, style: CSSStyleDeclaration): string {
  return `${FONTS[tone][0]} ${style.getPropertyValue(FONTS[tone][1])}`;
}

const ruler = document.createElement("canvas").getContext("2d");
const advances = new Map<string, number>();

/** Measuring each letter once is far quicker than measuring thousands of lines, and close enough. */
function advance(letter: string, tone: Tone): number {
  let width = advances.get(tone + letter);
  if (width === undefined && ruler) {
    ruler.font = fontOf(tone, getComputedStyle(document.documentElement));
    width = ruler.measureText(letter).width;
    advances.set(tone + letter, width);
  }
  return width ?? 0;
}

type Letter = { text: string; tone: Tone; width: number };

function breaksBetween(before: Letter, after: Letter): boolean {
  const ideograph = before.text >= "\u2e80" || after.text >= "\u2e80";
  return before.text === " " || (ideograph && !/[ ，。；：、）！？]/.test(after.text));
}

function widthOf(letters: Letter[]): number {
  return letters.reduce((sum, letter) => sum + letter.width, 0);
}

function wrap(phrase: Phrase): Letter[][] {
  const lines: Letter[][] = [];
  const line: Letter[] = [];
  let width = 0;
  let lastBreak = 0;
  for (const { text, tone } of phrase) {
    for (const character of text.replace(/[\t\r\n]/g, " ")) {
      const letter = { text: character, tone, width: advance(character, tone) };
      const previous = line.at(-1);
      if (previous && breaksBetween(previous, letter)) lastBreak = line.length;
      if (width + letter.width > (tone === "condition" ? MAX_CONDITION_WIDTH : MAX_WIDTH) && character !== " ") {
        if (lines.length === MAX_LINES - 1) return [...lines, [...line.slice(0, -2), { ...letter, text: "…" }]];
        lines.push(line.splice(0, lastBreak || line.length));
        [width, lastBreak] = [widthOf(line), 0];
      }
      line.push(letter);
      width += letter.width;
    }
  }
  return [...lines, line];
}

function join(letters: Letter[]): Phrase {
  const phrase: Phrase = [];
  for (const { text, tone } of letters) {
    const last = phrase.at(-1);
    if (last?.tone === tone) last.text += text;
    else phrase.push({ text, tone });
  }
  return phrase;
}

export type Paragraph = { lines: Phrase[]; width: number };

/** Breaks phrases into lines here, so that a card's size is known without putting it in the document. */
export function typeset(phrases: Phrase[]): Paragraph {
  const lines = phrases.flatMap(wrap);
  return { lines: lines.map(join), width: Math.ceil(Math.max(0, ...lines.map(widthOf))) };
}
