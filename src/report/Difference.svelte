<script lang="ts">
  import type { PartText } from '../bindings';
  import { t } from '../i18n.svelte';
  import { letter } from '../units';

  let { parts, slower }: { parts: PartText[]; slower: number } = $props();

  const left = $derived(Math.max(0, ...parts.map((part) => -part.ms)));
  const span = $derived(left + Math.max(0, ...parts.map((part) => part.ms)) || 1);
</script>

<section class="card">
  <h2>
    {t('heading-difference')}
    <span class="meaning">{t('difference-meaning', { slow: letter(slower), fast: letter(1 - slower) })}</span>
  </h2>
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
    grid-template-columns: auto auto 1fr;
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
  }
  i {
    display: block;
    min-width: 2px;
    height: 12px;
    border-radius: 3px;
    background: var(--side);
  }
</style>
