<!-- Who else has it: the answer, a dot for each test, and the table. It draws, and decides nothing. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { GroupText } from '../bindings';
  import { t } from '../i18n.svelte';
  import Facts from '../report/Facts.svelte';
  import Headline from '../report/Headline.svelte';
  import Dots from './Dots.svelte';
  import GroupTable from './GroupTable.svelte';

  interface Props {
    text: GroupText;
    /** Opens a row's report. An exported page has none. */
    open?: (report: number) => void;
    children?: Snippet;
  }
  let { text, open, children }: Props = $props();

  /** Below this, six columns no longer fit side by side. */
  const NARROW = 700;
  let width = $state(innerWidth);
</script>

<div id="group" class={[`tone-${text.tone}`, { narrow: width < NARROW }]} bind:clientWidth={width}>
  <Headline id="group-headline" tone={text.tone} headline={text.headline} sentence={text.sentence} />
  <div class="below">
    {#if text.notes.length + text.causes.length > 0}
      <div>
        {#each text.notes as note, index (index)}<p>{note}</p>{/each}
        <Facts facts={text.causes} />
      </div>
    {/if}
    <div class="advice">
      <p class="meaning">{t('what-to-do')}</p>
      <p><b>{text.advice}</b></p>
      {@render children?.()}
    </div>
  </div>
  <Dots {text} {open} />
  <GroupTable {text} {open} />
</div>

<style>
  .below {
    display: flex;
    flex-wrap: wrap;
    gap: 10px 36px;
    margin-top: 12px;
  }
  .below > div {
    flex: 1 1 380px;
    min-width: 0;
  }
  .advice {
    align-self: start;
    padding-left: 16px;
    border-left: 3px solid var(--tone);
  }
  p {
    margin: 0 0 3px;
  }
  #group :global(.slow) {
    --pace: var(--fault);
  }
  #group :global(.quick) {
    --pace: var(--good);
  }
  #group :global(.dot) {
    display: inline-block;
    width: 11px;
    height: 11px;
    border: 2px solid var(--pace, var(--field));
    border-radius: 50%;
  }
  #group :global(.dot.slow) {
    background: var(--pace);
  }
</style>
