<!-- Each side's path, with its hops and their delays folded under it. -->
<script lang="ts">
  import type { Side, SideText } from '../bindings';
  import SideBadge from '../report/SideBadge.svelte';
  import HopDetails from './HopDetails.svelte';
  import PathPicture from './PathPicture.svelte';

  let { sides, texts, unfolded }: { sides: Side[]; texts: SideText[]; unfolded: boolean } = $props();

  const located = $derived(
    texts.flatMap(({ path: text, tone }, side) => {
      const path = sides[side]?.path;
      return text && path ? [{ side, text, path, tone }] : [];
    }),
  );
  let isOpen = $derived(unfolded);
</script>

{#if located[0]}
  <section id="path" class="card" aria-label={located[0].text.title}>
    {#each located as { side, text, tone } (side)}
      <div class="row">
        {#if texts.length > 1}<SideBadge {side} />{/if}
        <PathPicture {text} {tone} />
      </div>
    {/each}
    <details bind:open={isOpen}>
      <summary>{located[0].text.more}</summary>
      {#if isOpen}
        {#each located as { side, text, path } (side)}
          {#if texts.length > 1}<h3><SideBadge {side} /> {texts[side]?.name}</h3>{/if}
          <HopDetails {text} {path} {side} />
        {/each}
      {/if}
    </details>
  </section>
{/if}

<style>
  section {
    padding-block: 14px 10px;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 12px;
    margin-bottom: 8px;
  }
  .row > :global(ol) {
    flex: 1;
  }
</style>
