<!-- The many tests of a watch or a checkup. The rest of the report is one of them. -->
<script lang="ts">
  import type { OverviewText, WatchLog } from '../bindings';
  import TextTable from './TextTable.svelte';
  import WatchChart from './WatchChart.svelte';

  let { text, log }: { text: OverviewText; log: WatchLog | null } = $props();
</script>

<section id="overview" class="card">
  <h2>{text.title}</h2>
  {#if log}<WatchChart {log} {text} />{/if}
  <TextTable columns={text.columns} rows={text.rows} />
</section>
<h2 class="example">{text.example}</h2>

<style>
  .example {
    margin: 8px 0 0;
  }
</style>
