import type { KeyView, ParameterView, ProjectView } from "../../protocol";
import type { Suggestion } from "../../widgets";
import type { Text } from "./text";

const LITERALS = [
  ["true", "bool"],
  ["false", "bool"],
  ["none", "entity"],
  ["now", "float"],
  ["vec2(0, 0)", "vec2"],
  ["vec3(0, 0, 0)", "vec3"],
] as const;

/** What to offer in a parameter's box. This only orders the offers: the compiler judges the choice. */
export function suggestionsFor(parameter: ParameterView, keys: KeyView[], project: ProjectView, t: Text): Suggestion[] {
  const wanted = parameter.type;
  const written = parameter.form === "key" || parameter.output;
  const fits = (type: string) =>
    wanted === null || type === wanted || (!written && wanted === "float" && type === "int");
  const ofKeys = keys.map(({ name, type }) => ({ text: name, detail: t.keyOf(type), fits: fits(type) }));
  if (written) return ofKeys.filter((key) => key.fits);

  const conditions = project.kinds.filter(({ family, game }) => game && family === "condition");
  return [
    ...ofKeys,
    ...LITERALS.map(([text, type]) => ({ text, detail: `${t.value} · ${type}`, fits: fits(type) })),
    ...conditions.map(({ name, parameters }) => ({
      text: parameters.length === 0 ? `${name}()` : `${name}(`,
      detail: t.condition,
      fits: wanted === "bool",
    })),
    ...project.functions.map((name) => ({ text: `${name}(`, detail: t.function, fits: false })),
  ];
}
