<script lang="ts">
  let { title, lines }: { title: string; lines: string[] } = $props();
</script>

{#if lines.length > 0}
  <h4>{title}</h4>
  <ul>
    {#each lines as line, index (index)}<li>{line}</li>{/each}
  </ul>
{/if}

<style>
  ul {
    color: var(--muted);
    font-size: 13px;
  }
</style>
