<!-- What is read in five seconds: the cause, one sentence, the times, the owner and one button. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { AnswerText, Side } from '../bindings';
  import Headline from './Headline.svelte';
  import TimeBars from './TimeBars.svelte';

  let { answer, sides, children }: { answer: AnswerText; sides: Side[]; children?: Snippet } = $props();
</script>

<div class="answer tone-{answer.tone}">
  <Headline id="headline" tone={answer.tone} headline={answer.headline} sentence={answer.sentence} />
  {#each answer.also as line, index (index)}<p class="also">{line}</p>{/each}
  <div class="below">
    <div class="bars"><TimeBars bars={answer.bars} {sides} /></div>
    {#if answer.owner || children}
      <div id="owner">
        {#if answer.owner}
          <p class={answer.owner.who ? 'meaning' : 'who'}>{answer.owner.heading}</p>
          {#if answer.owner.who}<p class="who">{answer.owner.who}</p>{/if}
          {#if answer.owner.first}<p class="first">{answer.owner.first}</p>{/if}
        {/if}
        {#if children}<div id="next-step" class="no-print">{@render children()}</div>{/if}
      </div>
    {/if}
  </div>
</div>

<style>
  p {
    margin: 0;
  }
  .also {
    margin-top: 2px;
    font-size: 15px;
    font-weight: 600;
  }
  .below {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 14px 36px;
    margin-top: 12px;
  }
  .bars {
    flex: 99 1 340px;
    min-width: 0;
  }
  #owner {
    flex: 1 1 390px;
    min-width: 0;
    padding-left: 16px;
    border-left: 3px solid var(--tone);
    font-size: 15px;
  }
  .who {
    font-size: 17px;
    font-weight: 700;
    line-height: 1.3;
  }
  .first {
    font-size: 14px;
    line-height: 1.3;
  }
  #next-step {
    margin-top: 7px;
  }
</style>
