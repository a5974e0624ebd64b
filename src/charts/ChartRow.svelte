<!-- One kind of chart for both sides, on the same axes. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import type { Picture } from './picture';
  import { PLOTS, type PlotName } from './plots';
  import TimeChart from './TimeChart.svelte';

  let { name, pictures }: { name: PlotName; pictures: (Picture | undefined)[] } = $props();

  const viewport = getViewport();
  const plots = $derived(pictures.map((picture) => picture && PLOTS[name](picture, viewport.range)));
  const top = $derived(Math.max(...plots.map((plot) => plot?.top ?? 0)));
</script>

<section class="row">
  <h3>{t(`plot-${name}`)} <span class="meaning">{t(`plot-${name}.meaning`)}</span></h3>
  <div class="columns">
    {#each plots as plot, side (side)}
      <div class="side-{side}">
        {#if plot && pictures[side]?.bursts.length}
          <TimeChart {name} {side} {plot} {top} />
        {:else}
          <p class="empty">{t('no-data')}</p>
        {/if}
      </div>
    {/each}
  </div>
</section>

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
