<script lang="ts">
  import type { PartText, SideText } from '../bindings';
  import { t } from '../i18n.svelte';

  let { parts, slower, texts }: { parts: PartText[]; slower: number; texts: SideText[] } = $props();

  const left = $derived(Math.max(0, ...parts.map((part) => -part.ms)));
  const span = $derived(left + Math.max(0, ...parts.map((part) => part.ms)) || 1);
</script>

<section class="row">
  <h3>
    {t('heading-difference')}
    <span class="meaning">
      {t('difference-meaning', { slow: texts[slower]?.name ?? '', fast: texts[1 - slower]?.name ?? '' })}
    </span>
  </h3>
  <dl>
    {#each parts as part, index (index)}
      <dt>{part.label}</dt>
      <dd class="amount">{part.amount}</dd>
      <dd aria-hidden="true">
        <i
          class="side-{part.ms >= 0 ? slower : 1 - slower}"
          style:margin-left="{((left + Math.min(part.ms, 0)) / span) * 100}%"
          style:width="{(Math.abs(part.ms) / span) * 100}%"
        ></i>
      </dd>
    {/each}
  </dl>
</section>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(50%) auto 1fr;
    align-items: center;
    gap: 5px 16px;
    margin: 0;
  }
  dd {
    margin: 0;
  }
  .amount {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }
  i {
    display: block;
    min-width: 2px;
    height: 12px;
    border-radius: 3px;
    background: var(--side);
  }
</style>
