<script lang="ts">
  import type { Path, PathText } from '../bindings';
  import DelayChart from './DelayChart.svelte';
  import TextTable from './TextTable.svelte';

  let { text, path, side }: { text: PathText; path: Path; side: number } = $props();
</script>

<TextTable columns={text.columns} rows={text.rows.map((cells) => ({ cells }))} />
<DelayChart {text} {path} {side} />
<dl>
  {#each text.facts as fact (fact.label)}
    <div>
      <dt>{fact.label}</dt>
      <dd>{fact.value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 32px;
    margin: 10px 0;
    font-size: 13px;
  }
  dt {
    color: var(--muted);
  }
  dd {
    margin: 0;
  }
</style>
