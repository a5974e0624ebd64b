<!-- The one chart that proves the answer, with the key fact drawn on it. -->
<script lang="ts">
  import type { Explanation, Proof, Report } from '../bindings';
  import Overview from '../path/Overview.svelte';
  import ProofChart from './ProofChart.svelte';
  import ProofRows from './ProofRows.svelte';
  import ProofTrail from './ProofTrail.svelte';

  let { proof, report, explanation }: { proof: Proof; report: Report; explanation: Explanation } = $props();

  const { side, tone } = $derived(explanation.answer);
</script>

<section id="proof" class="row side-{side} tone-{tone}" data-proof={proof.kind}>
  <h3>{explanation.overview?.title ?? proof.title}</h3>
  {#if proof.kind === 'overview'}
    {#if explanation.overview}<Overview text={explanation.overview} log={report.watch} />{/if}
  {:else if proof.kind === 'rows'}
    <ProofRows {proof} />
  {:else if proof.kind === 'trail'}
    <ProofTrail {proof} />
  {:else}
    <ProofChart name={proof.kind} {proof} {side} sides={report.sides} texts={explanation.sides} />
  {/if}
</section>

<style>
  #proof h3 {
    margin: 12px 0 6px;
    color: var(--muted);
    font-size: 14px;
    font-weight: 600;
  }
</style>
