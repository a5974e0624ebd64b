<script lang="ts">
  import type { FindingText } from '../bindings';
  import { t } from '../i18n.svelte';
  import { getViewport } from '../state/viewport.svelte';
  import Commands from './Commands.svelte';
  import Facts from './Facts.svelte';
  import { isPrinting } from './printing.svelte';

  interface Props {
    finding: FindingText;
    side: number;
    /** It is too small to be anybody's to fix. */
    isSmall: boolean;
    /** False where they stand further up the page. */
    hasRemedies: boolean;
    show: (side: number) => void;
  }
  let { finding, side, isSmall, hasRemedies, show }: Props = $props();

  const viewport = getViewport();
  const isShown = $derived(viewport.highlight?.side === side && viewport.highlight.key === finding.cause);
  let isOpen = $state(false);

  function toggle(): void {
    viewport.highlight = isShown ? null : { side, key: finding.cause, stretch: finding.stretch };
    if (isShown) show(side);
  }
</script>

<article class={{ shown: isShown }}>
  <h4>
    <button aria-pressed={isShown} title={t('highlight')} onclick={toggle}>
      <span>{finding.title}</span><span class="cost">{t('cost', { amount: finding.cost })}</span>
    </button>
  </h4>
  <p>{finding.summary}</p>
  <p class="meaning">
    {isSmall ? t('too-small-to-fix') : `${finding.confidence} · ${t('who-heading')}: ${finding.who}`}
  </p>
  {#if finding.doubt && !isSmall}<p class="meaning">{finding.doubt}</p>{/if}
  <details bind:open={() => isOpen || isPrinting(), (open) => (isOpen = isPrinting() ? isOpen : open)}>
    <summary>{hasRemedies ? t('for-the-fixer') : t('figures')}</summary>
    {#if hasRemedies}
      <ul>
        {#each finding.remedies as remedy, index (index)}<li>{remedy}</li>{/each}
      </ul>
      <p><b>{t('how-to-check')}</b> {finding.check}</p>
      <Commands commands={finding.commands} />
    {/if}
    <Facts facts={finding.figures} />
  </details>
</article>

<style>
  article {
    margin-bottom: 10px;
    padding: 10px 14px;
    border: 1px solid var(--border);
    border-radius: 10px;
  }
  .shown {
    border-color: var(--side);
    background: var(--highlight);
  }
  h4 {
    margin: 0;
  }
  button {
    display: flex;
    justify-content: space-between;
    gap: 12px;
    width: 100%;
    padding: 0;
    border: 0;
    background: none;
    font-weight: 650;
    text-align: left;
  }
  .cost {
    white-space: nowrap;
  }
  p {
    margin: 5px 0;
  }
  details {
    font-size: 13px;
  }
</style>
