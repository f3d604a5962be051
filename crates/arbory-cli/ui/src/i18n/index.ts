import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Translated } from "../protocol";

export type Language = "en" | "zh";
export type Theme = "light" | "dark";

type Preferences = {
  language: Language;
  theme: Theme;
  setLanguage(language: Language): void;
  setTheme(theme: Theme): void;
};

/** The user's language and theme, which follow the browser's until they are chosen. */
export const usePreferences = create<Preferences>()(
  persist(
    (set) => ({
      language: navigator.language.startsWith("zh") ? "zh" : "en",
      theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
      setLanguage: (language) => set({ language }),
      setTheme: (theme) => set({ theme }),
    }),
    { name: "arbory-preferences" },
  ),
);

/** Picks the current language's half of a folder's `text.ts`. */
export function useText<T>(table: Record<Language, T>): T {
  return table[usePreferences((preferences) => preferences.language)];
}

function apply({ language, theme }: Preferences) {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  document.documentElement.dataset.theme = theme;
}

// Outside React, so that the plain canvases find the new colours when they redraw.
apply(usePreferences.getState());
usePreferences.subscribe(apply);

/** Gives a function that picks the current language's words from one of the server's messages. */
export function useSay(): (message: Translated) => string {
  const language = usePreferences((preferences) => preferences.language);
  return (message) => message[language];
}

/** One of the page's own messages, in a form that can be kept and still follow the language. */
export function inBoth<T>(table: Record<Language, T>, pick: (t: T, language: Language) => string): Translated {
  return { en: pick(table.en, "en"), zh: pick(table.zh, "zh") };
}
