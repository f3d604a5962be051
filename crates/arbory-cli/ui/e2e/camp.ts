export const FILE = "camp.bt.kdl";

/** A formatted file with a declaration, two trees and a test. */
export const CAMP = `format 1

action Jump { param height float 1.0 }

tree camp id=1 {
    blackboard { float rest 2 }
    Root id=1 {
        Sequence id=2 {
            // The first watch.
            Wait id=3 seconds=3
            Wait id=4 seconds=4
            Wait id=5 seconds=5
        }
    }
}

tree nap id=2 {
    Root id=1 { Wait id=2 seconds=20 }
}

test naps {
    start nap
    tick
}
`;

/** The file with each of some texts replaced. */
export function camp(changes: Record<string, string>): string {
  return Object.entries(changes).reduce((text, [old, now]) => {
    if (!text.includes(old)) throw new Error(`The file has no “${old}”.`);
    return text.replace(old, now);
  }, CAMP);
}
