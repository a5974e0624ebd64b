<!-- A report's charts of one kind, on the same axes. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import Columns from './Columns.svelte';
  import type { Picture } from './picture';
  import { PLOTS, type PlotName } from './plots';
  import TimeChart from './TimeChart.svelte';

  let { name, pictures, meaning }: { name: PlotName; pictures: Picture[]; meaning?: string } = $props();

  const viewport = getViewport();
  const plots = $derived(pictures.map((picture) => PLOTS[name](picture, viewport.range)));
  const top = $derived(Math.max(...plots.map((plot) => plot.top)));
</script>

<Columns {name} {plots} {meaning}>
  {#snippet chart(plot, side)}
    {#if pictures[side]?.bursts.length}
      <TimeChart {name} {side} {plot} {top} />
    {:else}
      <p class="empty">{t('no-data')}</p>
    {/if}
  {/snippet}
</Columns>

<style>
  .empty {
    display: grid;
    place-items: center;
    height: 150px;
    margin: 0 0 26px;
    border: 1px dashed var(--border);
    border-radius: 8px;
    color: var(--muted);
  }
</style>
