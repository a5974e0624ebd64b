<!-- Each side's findings, and what was ruled out. -->
<script lang="ts">
  import type { Explanation } from '../bindings';
  import { t } from '../i18n.svelte';
  import FindingCard from './FindingCard.svelte';
  import Lines from './Lines.svelte';
  import SideColumns from './SideColumns.svelte';

  interface Props {
    explanation: Explanation;
    testFile?: (url: string) => void;
    /** Turns to the charts in which a finding has been highlighted. */
    show: (side: number) => void;
  }
  let { explanation, testFile, show }: Props = $props();

  const { answer, sides } = $derived(explanation);
</script>

<section class="findings">
  <h3>{t('findings')}</h3>
  <SideColumns texts={sides}>
    {#snippet children(text, side)}
      {#each text.findings.filter((finding) => finding.cause !== 'not_tested') as finding (finding.cause)}
        <FindingCard
          {finding}
          {side}
          {show}
          isSmall={text.tone === 'good'}
          hasRemedies={side !== answer.side || finding.cause !== answer.fix?.cause}
        />
      {:else}
        <p><b>{text.title}</b></p>
      {/each}
      <Lines title={t('remarks')} lines={text.remarks} />
      <Lines title={t('ruled-out')} lines={text.ruled_out} />
      <Lines title={t('caveats')} lines={text.caveats} />
      {#if text.resources.length > 0}
        <h4>{t('heading-resources')}</h4>
        <ul class="meaning">
          {#each text.resources as file, index (index)}
            <li>
              {file.label} ({file.value}){#if testFile}<button
                  class="quiet"
                  aria-label="{t('test')}: {file.label}"
                  onclick={() => testFile(file.label)}
                >
                  {t('test')}
                </button>{/if}
            </li>
          {/each}
        </ul>
      {/if}
    {/snippet}
  </SideColumns>
</section>

<style>
  p {
    margin: 0;
  }
</style>
