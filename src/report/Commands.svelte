<script lang="ts">
  import type { Fact } from '../bindings';
  import CopyButton from './CopyButton.svelte';

  let { commands }: { commands: Fact[] } = $props();
</script>

{#each commands as { label, value, meaning }, index (index)}
  <div class="command row">
    <div><b>{label}</b><CopyButton text={value} what={label} /></div>
    <code>{value}</code>
    {#if meaning}<p class="meaning">{meaning}</p>{/if}
  </div>
{/each}

<style>
  .command {
    margin-top: 8px;
    font-size: 13px;
  }
  .command > div {
    display: flex;
    justify-content: space-between;
    align-items: center;
    gap: 8px;
    margin-bottom: 2px;
  }
  .command :global(button) {
    flex: none;
  }
  b {
    font-weight: 600;
  }
  p {
    margin: 2px 0 0;
  }
</style>
