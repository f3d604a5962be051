import type { ReactNode } from "react";

/** Stands where a list would, and says how to fill it. */
export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty-hint">{children}</p>;
}
