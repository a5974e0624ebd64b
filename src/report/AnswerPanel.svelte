<!-- The first tab: the proof, and then the reasons at more length. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Explanation, Report } from '../bindings';
  import { t } from '../i18n.svelte';
  import Pictures from '../load/Pictures.svelte';
  import PathPicture from '../path/PathPicture.svelte';
  import Proof from '../proof/Proof.svelte';
  import Difference from './Difference.svelte';
  import Facts from './Facts.svelte';
  import Findings from './Findings.svelte';
  import Fix from './Fix.svelte';
  import LogFacts from './LogFacts.svelte';

  interface Props {
    report: Report;
    explanation: Explanation;
    isExported: boolean;
    testFile?: (url: string) => void;
    show: (side: number) => void;
    /** Buttons for what the advice says to do. */
    steps?: Snippet;
  }
  let { report, explanation, isExported, testFile, show, steps }: Props = $props();

  const { answer } = $derived(explanation);
  const side = $derived(report.sides[answer.side]);
  /** The way to the site is worth its room only where it shows the place of a fault that is still there. */
  const path = $derived.by(() => {
    const whole = explanation.sides[answer.side]?.path;
    const isPresent = !explanation.overview && !answer.is_mended;
    const isPlaced = isPresent && whole?.parts.some(({ state }) => state === 'at_fault');
    return whole && isPlaced && { ...whole, parts: whole.parts.filter(({ state }) => state !== 'unknown') };
  });
  const hasAside = $derived(Boolean(answer.fix) || answer.advice.length + answer.request.length > 0);
  const hasParts = $derived(report.comparison?.alike === false && explanation.parts.length > 0);
</script>

{#snippet told(title: string, lines: string[])}
  {#if lines.length > 0}
    <section>
      <h3>{title}</h3>
      {#each lines as line, index (index)}<p>{line}</p>{/each}
    </section>
  {/if}
{/snippet}

<div class={['lead', { 'with-aside': hasAside, wide: answer.fix }]}>
  <div class="proof">
    {#if answer.proof}<Proof proof={answer.proof} {report} {explanation} />{/if}
  </div>
  {#if hasAside}
    <div class="aside">
      {#if answer.advice.length > 0}
        <div id="what-to-do">
          {@render told(t('what-to-do'), answer.advice)}
          {@render steps?.()}
        </div>
      {/if}
      {#if answer.fix}<Fix fix={answer.fix} request={answer.request} />{:else}<LogFacts
          facts={answer.request}
        />{/if}
    </div>
  {/if}
  <div class="rest">
    {#if path}<div class={['path', 'row', { narrow: answer.fix && path.parts.length > 3 }]}>
        <PathPicture text={path} tone={answer.tone} brief />
      </div>{/if}
    <div class="told">
      {@render told(t('reasons'), answer.notes)}
      {@render told(t('unseen'), answer.unseen)}
    </div>
    {#if !isExported && side?.load?.pictures?.length}
      <h3>{t('pictures')}</h3>
      <Pictures {side} />
    {/if}
    {#if isExported}
      <section id="about" class="row">
        <h3>{t('about-test')}</h3>
        <Facts facts={[...explanation.addresses, ...explanation.about]} />
      </section>
    {/if}
  </div>
</div>
{#if hasParts}<Difference
    parts={explanation.parts}
    slower={report.comparison?.slower ?? 0}
    texts={explanation.sides}
  />{/if}
<Findings {explanation} {testFile} {show} />

<style>
  .lead {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .with-aside {
    grid-template-rows: auto 1fr;
    grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
    column-gap: 28px;
  }
  .wide {
    grid-template-columns: minmax(0, 11fr) minmax(0, 9fr);
  }
  .aside {
    grid-area: 1 / 2 / 3;
  }
  .aside :global(h3) {
    margin-top: 12px;
  }
  :global(.narrow) .with-aside {
    display: block;
  }
  .path {
    margin-top: 8px;
  }
  :global(.narrow) .path {
    margin-top: 16px;
  }
  .told {
    display: flex;
    flex-wrap: wrap;
    gap: 0 32px;
  }
  .told section {
    flex: 1 1 340px;
    min-width: 0;
  }
  p {
    max-width: 52em;
    text-wrap: pretty;
    margin: 4px 0;
  }
</style>
