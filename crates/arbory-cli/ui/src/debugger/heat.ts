import type { CrowdView, NodeHeat, Program } from "../protocol";

export type Heat = NodeHeat & { id: number; label: string; atLeast: boolean };

/**
 * A tree's nodes. An agent counts once, however many of its calls run a node. Costs are summed over the calls, for
 * one tick of one of the agents that have the tree.
 */
export function heatOf(crowd: CrowdView | null, programs: Record<string, Program>, tree: string | undefined): Heat[] {
  const whole = crowd?.trees.find((it) => it.tree === tree);
  if (!crowd || !whole) return [];
  const [counts, found] = [new Map(whole.nodes), new Map<number, Heat>()];
  for (const { program, agents, nodes } of crowd.programs) {
    const share = agents / Math.max(1, whole.agents);
    programs[program]?.nodes.forEach(({ tree: own, id, label, kind }, index) => {
      const heat = nodes[index];
      if (own !== tree || kind === "Root" || !heat) return;
      const sum = found.get(id) ?? {
        id,
        label,
        agents: counts.get(id) ?? 0,
        atLeast: whole.atLeast,
        calls: 0,
        micros: 0,
      };
      sum.calls += heat.calls * share;
      sum.micros += heat.micros * share;
      found.set(id, sum);
    });
  }
  return [...found.values()];
}
