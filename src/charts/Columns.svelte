<!-- One kind of chart for both sides, under its heading. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../i18n.svelte';
  import type { Plot, PlotName } from './plots';

  interface Props {
    name: PlotName;
    plots: Plot[];
    chart: Snippet<[Plot, number]>;
    /** In place of the one that the chart has for a download. */
    meaning?: string;
  }
  let { name, plots, chart, meaning }: Props = $props();
</script>

<section class="row">
  <h3>{t(`plot-${name}`)} <span class="meaning">{meaning ?? t(`plot-${name}.meaning`)}</span></h3>
  <div class="columns">
    {#each plots as plot, side (side)}<div class="side-{side}">{@render chart(plot, side)}</div>{/each}
  </div>
</section>
