<!-- Live charts of one kind, on the same axes. -->
<script lang="ts">
  import type { LiveSide, Side } from '../bindings';
  import Columns from './Columns.svelte';
  import { refitted } from './live';
  import LiveChart from './LiveChart.svelte';
  import { NO_TRAFFIC, trafficOf } from './picture';
  import { PLOTS } from './plots';

  interface Props {
    name: 'speed' | 'bursts';
    sides: (LiveSide | Side | undefined)[];
    until: number;
    meaning?: string;
  }
  let { name, sides, until, meaning }: Props = $props();

  /** What an empty chart reaches up to: a slow line's speed, and a usual first window. */
  const FIRST_TOP = { speed: 1e6, bursts: 16 * 1024 };
  // Each by itself, so that a finished side is not plotted again at every step of the other.
  const plotOf = [0, 1].map((index) => {
    const side = $derived(sides[index]);
    const plot = $derived(PLOTS[name](side ? trafficOf(side) : NO_TRAFFIC, [0, until]));
    return () => plot;
  });
  const plots = $derived(plotOf.slice(0, sides.length).map((plot) => plot()));
  let lastTop: number | undefined;
  const top = $derived(
    (lastTop = refitted(lastTop ?? FIRST_TOP[name], Math.max(...plots.map((plot) => plot.top)))),
  );
  const axes = $derived({ until, top });
</script>

<Columns {name} {plots} {meaning}>
  {#snippet chart(plot, side)}<LiveChart {name} {side} {plot} {axes} />{/snippet}
</Columns>
