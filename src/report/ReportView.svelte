<!-- A whole report, from the plain answer down to the expert's evidence. It draws, and decides nothing. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Explanation, Report } from '../bindings';
  import ChartRow from '../charts/ChartRow.svelte';
  import { pictureOf } from '../charts/picture';
  import ZoomBar from '../charts/ZoomBar.svelte';
  import { afterPaint } from '../frames';
  import { t } from '../i18n.svelte';
  import PageCard from '../load/PageCard.svelte';
  import Overview from '../path/Overview.svelte';
  import PathCard from '../path/PathCard.svelte';
  import { setViewport, Viewport } from '../state/viewport.svelte';
  import Answer from './Answer.svelte';
  import Difference from './Difference.svelte';
  import Evidence from './Evidence.svelte';
  import Experiments from './Experiments.svelte';
  import FindingCard from './FindingCard.svelte';
  import PhaseBar from './PhaseBar.svelte';
  import SideHeading from './SideHeading.svelte';
  import ToneIcon from './ToneIcon.svelte';

  interface Props {
    report: Report;
    explanation: Explanation;
    /** An exported report is read by whoever fixes it, and printed, so nothing in it starts folded. */
    unfolded?: boolean;
    savePicture: (png: Blob) => void;
    testFile?: (url: string) => void;
    /** Shows another page of a side's HAR. */
    pickPage?: (side: number, page: number) => void;
    /** Buttons under the answer. */
    children?: Snippet;
  }
  let { report, explanation, unfolded = false, savePicture, testFile, pickPage, children }: Props = $props();

  const longest = $derived(Math.max(...report.sides.map((side) => side.phases.total_ms)));
  const pictures = $derived(report.sides.map(pictureOf));
  const hasData = $derived(pictures.some((picture) => picture.bursts.length > 0));
  setViewport(
    new Viewport(
      () => longest * 1.04,
      (png) => savePicture(png),
    ),
  );
  let showsEvidence = $derived(unfolded);
  // The answer does not wait for the charts below it.
  let showsMore = $derived(unfolded);
  afterPaint(() => (showsMore = true));
</script>

{#snippet list(title: string, lines: string[])}
  {#if lines.length > 0}
    <h4>{title}</h4>
    <ul>
      {#each lines as line, index (index)}<li>{line}</li>{/each}
    </ul>
  {/if}
{/snippet}

<Answer {explanation} {children} />
{#if explanation.overview}<Overview text={explanation.overview} log={report.watch} />{/if}
<PathCard sides={report.sides} texts={explanation.sides} {unfolded} />
{#if explanation.sides.some((text) => text.experiments.length > 0)}<Experiments
    texts={explanation.sides}
  />{/if}

{#if longest > 0 && showsMore}
  {#each report.sides as result, side (side)}
    {#if result.load?.requests.length}
      <PageCard
        {side}
        {result}
        load={result.load}
        isOneOfTwo={report.sides.length > 1}
        span={longest}
        {pickPage}
      />
    {/if}
  {/each}

  <section class="card" aria-label={t('the-sides')}>
    <div class="columns">
      {#each explanation.sides as text, side (side)}
        <div class="side-{side}" data-verdict={report.sides[side]?.verdict.cause}>
          <SideHeading {side} name={text.name} total={text.total} />
          <p class="verdict">
            <ToneIcon tone={text.tone} /><b>{text.title}</b>{#if text.confidence}<span class="chip">
                {text.confidence}
              </span>{/if}
          </p>
          <PhaseBar phases={report.sides[side]?.phases} {longest} isPage={!!report.sides[side]?.load} />
          <dl class="figures">
            {#each text.key_facts as fact (fact.label)}<div title={fact.meaning}>
                <dt>{fact.label}</dt>
                <dd>{fact.value}</dd>
              </div>{/each}
          </dl>
          {#if text.repeats}<p class="meaning repeats">{text.repeats}</p>{/if}
        </div>
      {/each}
    </div>
    {#if hasData}
      <ChartRow name="speed" {pictures} />
      <ChartRow name="bursts" {pictures} />
      <ZoomBar />
    {/if}
  </section>

  {#if report.comparison && !report.comparison.alike}<Difference
      parts={explanation.parts}
      slower={report.comparison.slower}
    />{/if}

  <section class="card">
    <h2>{t('findings')}</h2>
    <div class="columns">
      {#each explanation.sides as text, side (side)}
        <div class="side-{side} findings">
          <SideHeading {side} name={text.name} total="" />
          {#each text.findings as finding (finding.cause)}
            <FindingCard
              {finding}
              {side}
              open={unfolded && finding.cause === report.sides[side]?.verdict.cause}
            />
          {:else}
            <p>{text.summary}</p>
          {/each}
          {@render list(t('remarks'), text.remarks)}
          {@render list(t('ruled-out'), text.ruled_out)}
          {@render list(t('caveats'), text.caveats)}
          {#if text.resources.length > 0}
            <h4>{t('heading-resources')}</h4>
            <ul>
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
        </div>
      {/each}
    </div>
  </section>

  <details id="evidence" class="card" bind:open={showsEvidence}>
    <summary>
      <h2>
        {t('evidence')}
        <span class="meaning">{report.sides.every((side) => side.load) ? '' : t('evidence.meaning')}</span>
      </h2>
    </summary>
    {#if showsEvidence}<Evidence sides={report.sides} texts={explanation.sides} {pictures} />{/if}
  </details>
{/if}

<style>
  .verdict {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 7px;
    margin: 0 0 10px;
  }
  .figures {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 8px;
    margin: 10px 0 0;
  }
  dt {
    color: var(--muted);
    font-size: 12px;
  }
  dd {
    margin: 0;
    font-size: 16px;
    font-weight: 600;
  }
  .repeats {
    margin: 4px 0 0;
  }
  .findings ul {
    color: var(--muted);
    font-size: 13px;
  }
  summary h2 {
    display: inline;
  }
  details[open] > summary {
    margin-bottom: 14px;
  }
</style>
