<!-- The many tests of a watch or a checkup. The rest of the report is one of them. -->
<script lang="ts">
  import type { OverviewText, WatchLog } from '../bindings';
  import TextTable from './TextTable.svelte';
  import WatchChart from './WatchChart.svelte';

  let { text, log }: { text: OverviewText; log: WatchLog | null } = $props();
</script>

<div id="overview">
  {#if log}<WatchChart {log} {text} />{/if}
  <TextTable columns={text.columns} rows={text.rows} />
  <p class="meaning">{text.example}</p>
</div>
