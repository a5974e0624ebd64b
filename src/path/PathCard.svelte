<!-- Each side's path, with its hops and their delays. -->
<script lang="ts">
  import type { Side, SideText } from '../bindings';
  import SideBadge from '../report/SideBadge.svelte';
  import HopDetails from './HopDetails.svelte';
  import PathPicture from './PathPicture.svelte';

  let { sides, texts }: { sides: Side[]; texts: SideText[] } = $props();
</script>

<div id="path">
  {#each texts as { path: text, tone, name }, side (side)}
    {const path = $derived(sides[side]?.path)}
    {#if text && path}
      <div class="row">
        <h3>
          {#if texts.length > 1}<SideBadge {side} /> {name}{:else}{text.title}{/if}
        </h3>
        <PathPicture {text} {tone} />
      </div>
      <HopDetails {text} {path} {side} />
    {/if}
  {/each}
</div>
