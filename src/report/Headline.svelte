<script lang="ts">
  import type { Tone } from '../bindings';
  import ToneIcon from './ToneIcon.svelte';

  let { id, tone, headline, sentence }: { id: string; tone: Tone; headline: string; sentence: string } =
    $props();
</script>

<h2 {id} tabindex="-1"><ToneIcon {tone} size={28} /><span>{headline}</span></h2>
<p class="sentence">{sentence}</p>

<style>
  h2 {
    display: flex;
    gap: 10px;
    margin: 0;
    font-size: 27px;
    letter-spacing: -0.01em;
    line-height: 34px;
    outline: none;
  }
  h2 :global(svg) {
    margin-top: 3px;
  }
  .sentence {
    margin: 4px 0 0;
    color: var(--muted);
    font-size: 16.5px;
  }
  :global(.narrow) h2 {
    font-size: 22px;
    line-height: 28px;
  }
  :global(.narrow) h2 :global(svg) {
    margin-top: 0;
  }
  :global(.narrow) .sentence {
    font-size: 15.5px;
  }
</style>
