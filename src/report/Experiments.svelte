<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { SideText } from '../bindings';
  import Facts from './Facts.svelte';
  import SideColumns from './SideColumns.svelte';

  let { texts, children: buttons }: { texts: SideText[]; children?: Snippet } = $props();
</script>

<div id="experiments">
  {#if buttons}<div class="no-print">{@render buttons()}</div>{/if}
  {#if texts.some((text) => text.experiments.length > 0)}
    <SideColumns {texts}>
      {#snippet children(text)}
        {#each text.experiments as experiment, index (index)}
          <article>
            <h3>{experiment.title}</h3>
            {#if experiment.prediction}<p>{experiment.prediction}</p>{/if}
            <p><b>{experiment.result}</b></p>
            <Facts facts={experiment.trials} />
          </article>
        {/each}
      {/snippet}
    </SideColumns>
  {/if}
</div>

<style>
  #experiments {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    margin-top: 14px;
  }
  p {
    margin: 3px 0;
  }
</style>
