<script lang="ts">
  import type { Fact } from '../bindings';

  let { facts }: { facts: Fact[] } = $props();
</script>

<dl>
  {#each facts as fact, index (index)}
    <div>
      <dt>{fact.label}</dt>
      <dd>
        {fact.value}{#if fact.meaning}<small>{fact.meaning}</small>{/if}
      </dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    margin: 0;
    font-size: 13px;
  }
  div {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    gap: 12px;
    padding: 3px 0;
    border-top: 1px solid var(--grid);
    break-inside: avoid;
  }
  dt,
  small {
    color: var(--muted);
  }
  dd {
    margin: 0;
  }
  small {
    display: block;
    font-size: 12px;
  }
</style>
