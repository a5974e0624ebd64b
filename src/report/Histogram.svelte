<script lang="ts">
  import type { HistogramText } from '../bindings';

  let { histogram }: { histogram: HistogramText } = $props();

  const tallest = $derived(Math.max(1, ...histogram.buckets.map(([, count]) => count)));
</script>

<h4>{histogram.title} <span class="meaning">{histogram.percentiles}</span></h4>
<ul>
  {#each histogram.buckets as [from, count] (from)}
    <li>{count}<i style:height="{(count / tallest) * 44}px"></i>{from}</li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    align-items: end;
    gap: 4px;
    height: 84px;
    padding: 0;
    color: var(--muted);
    font-size: 11px;
    list-style: none;
  }
  li {
    flex: 1;
    text-align: center;
  }
  i {
    display: block;
    min-height: 1px;
    background: var(--side);
  }
</style>
