<!-- The answer so far. Little is drawn, since the checks that are under way need the processor. -->
<script lang="ts">
  import type { EarlyAnswer } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import Pictures from '../../load/Pictures.svelte';
  import Proof from '../../proof/Proof.svelte';
  import Answer from '../../report/Answer.svelte';
  import { checkInWords, type Activity } from '../../state/activity';
  import { getSession } from '../../state/session.svelte';

  let { early, activity }: { early: EarlyAnswer; activity: Activity } = $props();

  const { job } = getSession();
  const { report, explanation } = $derived(early);
  const { answer } = $derived(explanation);
  const side = $derived(report.sides[answer.side]);
</script>

<section id="early" aria-label={t('early')}>
  <p class="checking">
    <b>{t('early')}</b>
    <span class="meaning one-line" role="status">{checkInWords(activity)}</span>
    <button id="keep-early" onclick={() => job.cancel()}>{t('early.stop')}</button>
  </p>
  <Answer {answer} sides={[]} />
  {#if answer.proof?.kind === 'rows'}<Proof proof={answer.proof} {report} {explanation} />{/if}
  {#if side?.load?.pictures?.length}
    <h3>{t('pictures')}</h3>
    <Pictures {side} />
  {/if}
</section>

<style>
  .checking {
    display: flex;
    align-items: center;
    gap: 12px;
    margin: 0 0 14px;
    padding: 6px 6px 6px 14px;
    border: 1px dashed var(--field);
    border-radius: 10px;
    background: var(--sunken);
  }
  .checking span {
    flex: 1;
  }
  .checking :is(b, button) {
    flex: none;
  }
</style>
