<script lang="ts">
  import type { Proof, Side, SideText } from '../bindings';
  import TimeChart from '../charts/TimeChart.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import { proofPlot, type ProofName } from './plot';

  interface Props {
    name: ProofName;
    proof: Proof;
    side: number;
    sides: Side[];
    texts: SideText[];
  }
  let { name, proof, side, sides, texts }: Props = $props();

  /** Beyond this, a much slower other side runs off the chart and does not squeeze the proof into a corner. */
  const LONGEST_OTHER = 3;
  const viewport = getViewport();
  const own = $derived(sides[side]?.phases.total_ms ?? 0);
  const range: [number, number] = $derived([
    0,
    Math.min(viewport.whole[1], Math.max(own, 1) * LONGEST_OTHER),
  ]);
  const plot = $derived(proofPlot(name, proof, sides, texts, range));
</script>

<TimeChart {name} {side} {plot} top={plot.top} title={proof.title} fixedRange={range} />
