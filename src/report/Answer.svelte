<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Explanation } from '../bindings';
  import { t } from '../i18n.svelte';
  import SideBadge from './SideBadge.svelte';
  import ToneIcon from './ToneIcon.svelte';

  let { explanation, children }: { explanation: Explanation; children?: Snippet } = $props();
</script>

<section id="answer" class="card tone-{explanation.tone}" aria-labelledby="headline">
  <div class="story">
    <h2 id="headline" tabindex="-1"><ToneIcon tone={explanation.tone} size={26} />{explanation.headline}</h2>
    {#each explanation.summary as sentence, index (index)}<p>{sentence}</p>{/each}
    {@render children?.()}
  </div>
  {#if explanation.actions.length > 0}
    <div class="actions">
      {#each explanation.actions as action, index (index)}
        <div>
          <h3>
            {t('who-heading')}{#if explanation.sides.length > 1}<SideBadge side={action.side} />{/if}
          </h3>
          <strong>{action.who}</strong>
          <p>{action.what}</p>
          {#if action.gain}<p>{action.gain}</p>{/if}
          <span class="chip">{action.confidence}</span>
        </div>
      {/each}
    </div>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    gap: 16px 28px;
    border-left: 5px solid var(--tone);
  }
  .story {
    flex: 3 1 380px;
    min-width: 0;
  }
  h2 {
    display: flex;
    gap: 10px;
    align-items: center;
    margin: 0 0 10px;
    font-size: 22px;
    line-height: 1.25;
    outline: none;
  }
  .story p {
    margin: 6px 0;
    font-size: 15.5px;
  }
  .actions {
    display: grid;
    flex: 2 1 260px;
    gap: 10px;
    align-content: start;
  }
  .actions > div {
    padding: 12px 16px;
    border-radius: 10px;
    background: var(--sunken);
  }
  h3 {
    display: flex;
    justify-content: space-between;
    align-items: center;
    margin: 0;
    color: var(--muted);
    font-size: 13px;
  }
  strong {
    font-size: 17px;
  }
  .actions p {
    margin: 4px 0 6px;
  }
</style>
