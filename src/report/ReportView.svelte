<!-- A whole report: the answer, and under it a tab for each kind of evidence. It draws, and decides nothing. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { Explanation, Report } from '../bindings';
  import PageCard from '../load/PageCard.svelte';
  import PageCharts from '../load/PageCharts.svelte';
  import PathCard from '../path/PathCard.svelte';
  import { setViewport, Viewport } from '../state/viewport.svelte';
  import { setSpeedUnit } from '../units';
  import Answer from './Answer.svelte';
  import AnswerPanel from './AnswerPanel.svelte';
  import Evidence from './Evidence.svelte';
  import Experiments from './Experiments.svelte';
  import { followPrinting, isPrinting } from './printing.svelte';
  import Tabs from './Tabs.svelte';

  interface Props {
    report: Report;
    explanation: Explanation;
    /** An exported report has no window round it to say who ran it, and is often printed. */
    isExported?: boolean;
    savePicture: (png: Blob) => void;
    testFile?: (url: string) => void;
    /** Shows another page of a side's HAR. */
    pickPage?: (side: number, page: number) => void;
    /** The main button, under the owner. */
    children?: Snippet;
    /** Buttons for what the advice says to do. */
    steps?: Snippet;
    /** Buttons that start experiments. */
    experiments?: Snippet;
    /** Beside the pictures of a page's screen. */
    pictureChoice?: Snippet;
  }
  let {
    report,
    explanation,
    isExported = false,
    savePicture,
    testFile,
    pickPage,
    children,
    steps,
    experiments,
    pictureChoice,
  }: Props = $props();

  type Tab = 'answer' | 'page' | 'path' | 'packets' | 'details' | 'experiments';
  /** Below this, two columns of text or two charts no longer fit side by side. */
  const NARROW = 700;
  const { sides } = $derived(report);
  const longest = $derived(Math.max(...sides.map((side) => side.phases.total_ms)));
  const experimentCount = $derived(explanation.sides.flatMap((text) => text.experiments).length);
  const evidence = $derived(
    sides.some((side) => side.bursts.length > 0 && !side.load) ? 'packets' : 'details',
  );
  const tabs = $derived(
    [
      'answer',
      sides.some((side) => side.load?.requests.length) && 'page',
      explanation.sides.some((text) => text.path) && 'path',
      evidence,
      (experimentCount > 0 || experiments) && 'experiments',
    ].filter(Boolean) as Tab[],
  );
  let wanted: Tab = $state('answer');
  let width = $state(innerWidth);

  setViewport(
    new Viewport(() => longest * 1.04, {
      save: (png) => savePicture(png),
      names: () => explanation.sides.map((text) => text.name),
      sources: () => explanation.addresses.map((address) => address.value),
      when: () => explanation.about[0]?.value ?? '',
    }),
  );
  $effect.pre(() => setSpeedUnit(explanation.speed_unit));

  let experimentsSeen = untrack(() => experimentCount);
  $effect(() => {
    if (experimentCount > experimentsSeen) wanted = 'experiments';
    experimentsSeen = experimentCount;
  });
</script>

<svelte:window onbeforeprint={followPrinting} onafterprint={followPrinting} />

<div id="answer" class={{ narrow: width < NARROW && !isPrinting() }} bind:clientWidth={width}>
  <Answer answer={explanation.answer} {sides} {children} />
  <Tabs
    names={tabs}
    bind:chosen={() => (tabs.includes(wanted) ? wanted : 'answer'), (tab) => (wanted = tab)}
    eager={isExported}
  >
    {#snippet panel(tab)}
      {#if tab === 'answer'}
        <AnswerPanel
          {report}
          {explanation}
          {isExported}
          {testFile}
          {steps}
          show={(side) => (wanted = sides[side]?.load ? 'page' : evidence)}
        />
      {:else if tab === 'page'}
        {#each sides as result, side (side)}
          {#if result.load?.requests.length}
            <PageCard
              {side}
              {result}
              load={result.load}
              name={sides.length > 1 ? explanation.sides[side]?.name : undefined}
              span={longest}
              {pickPage}
              {pictureChoice}
            />
          {/if}
        {/each}
        {#if sides.some((side) => side.load && side.bursts.length > 0)}<PageCharts {sides} />{/if}
      {:else if tab === 'path'}
        <PathCard {sides} texts={explanation.sides} />
      {:else if tab === 'experiments'}
        <Experiments texts={explanation.sides} children={experiments} />
      {:else}
        <Evidence {sides} texts={explanation.sides} {longest} />
      {/if}
    {/snippet}
  </Tabs>
</div>

<style>
  /* The width of a sheet at the scale of print, so that charts are drawn for the paper and not for the screen. */
  :global(.printing) #answer {
    width: 1000px;
  }
</style>
