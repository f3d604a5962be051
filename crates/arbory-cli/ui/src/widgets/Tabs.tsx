import type { KeyboardEvent, ReactNode } from "react";

type Props<Id extends string> = {
  tabs: { id: Id; label: string; badge?: ReactNode }[];
  current: Id;
  onChoose: (id: Id) => void;
  /** Controls for the far end of the strip. */
  extra?: ReactNode;
  /** The current tab's content, or nothing while the panel is folded. */
  children: ReactNode;
};

export function Tabs<Id extends string>({ tabs, current, onChoose, extra, children }: Props<Id>) {
  function move(event: KeyboardEvent<HTMLElement>) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const index = (tabs.findIndex((tab) => tab.id === current) + step + tabs.length) % tabs.length;
    onChoose(tabs[index]?.id ?? current);
    event.currentTarget.querySelectorAll("button")[index]?.focus();
  }

  return (
    <>
      <div className="tab-strip">
        <div role="tablist" onKeyDown={move}>
          {tabs.map(({ id, label, badge }) => (
            <button
              key={id}
              id={`tab-${id}`}
              type="button"
              role="tab"
              aria-selected={id === current}
              tabIndex={id === current ? 0 : -1}
              onClick={() => {
                onChoose(id);
              }}
            >
              {label}
              {badge}
            </button>
          ))}
        </div>
        {extra}
      </div>
      {children && (
        <div className="tab-panel" role="tabpanel" aria-labelledby={`tab-${current}`}>
          {children}
        </div>
      )}
    </>
  );
}
