<script lang="ts">
  import type { SideText } from '../bindings';
  import { t } from '../i18n.svelte';
  import Facts from './Facts.svelte';
  import SideHeading from './SideHeading.svelte';

  let { texts }: { texts: SideText[] } = $props();
</script>

<section id="experiments" class="card">
  <h2>{t('experiments')}</h2>
  <div class="columns">
    {#each texts as text, side (side)}
      <div>
        <SideHeading {side} name={text.name} total="" />
        {#each text.experiments as experiment, index (index)}
          <article>
            <h4>{experiment.title}</h4>
            {#if experiment.prediction}<p>{experiment.prediction}</p>{/if}
            <p><b>{experiment.result}</b></p>
            <Facts facts={experiment.trials} />
          </article>
        {/each}
      </div>
    {/each}
  </div>
</section>

<style>
  p {
    margin: 3px 0;
  }
</style>
