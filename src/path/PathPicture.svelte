<!-- The way from this computer to the site, with the part at fault marked in words as well as colour. -->
<script lang="ts">
  import type { PathText, Tone } from '../bindings';
  import PlaceIcon from './PlaceIcon.svelte';

  interface Props {
    text: PathText;
    tone: Tone;
    /** One figure for each part, for under the answer's chart. */
    brief?: boolean;
  }
  let { text, tone, brief = false }: Props = $props();
</script>

<ol class={[`tone-${tone}`, { brief }]} aria-label={text.title}>
  {#each text.parts as part, index (index)}
    <li class={part.state} data-place={part.place} data-state={part.state}>
      {#if !brief && text.parts[index - 1]?.place === 'local_network'}
        <span class="router"><PlaceIcon name="router" />{text.router}</span>
      {/if}
      <div>
        <b><PlaceIcon name={part.icon} />{part.label}</b>
        <p>
          <span class="state">{part.state_label}</span>
          {#each part.figures.slice(0, brief ? 1 : undefined) as figure, line (line)}
            <span class="figure">{figure}</span>
          {/each}
        </p>
      </div>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: flex;
    flex-wrap: wrap;
    gap: 10px 0;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    flex: 1 1 auto;
    align-items: center;
  }
  li + li::before,
  .router + div::before {
    content: '';
    height: 2px;
    background: var(--border);
  }
  li + li::before {
    width: 18px;
  }
  .router + div::before {
    position: absolute;
    top: calc(50% - 1px);
    right: calc(100% + 1px);
    width: 18px;
  }
  .router {
    display: grid;
    justify-items: center;
    margin: 0 22px 0 4px;
    color: var(--muted);
    font-size: 12px;
    white-space: nowrap;
  }
  div {
    position: relative;
    display: grid;
    flex: 1;
    align-content: start;
    align-self: stretch;
    justify-items: center;
    padding: 7px 10px;
    border: 1px solid var(--border);
    border-radius: 10px;
    text-align: center;
  }
  b {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  p {
    display: grid;
    margin: 0;
  }
  .brief b {
    flex-direction: column;
    gap: 0;
  }
  .brief div {
    padding: 4px 8px;
  }
  span {
    color: var(--muted);
    font-size: 12.5px;
  }
  .clear .state {
    color: var(--good);
  }
  .suspect div {
    border: 2px dashed var(--unsure);
  }
  .impaired .state,
  .suspect .state {
    color: var(--unsure);
    font-weight: 600;
  }
  .at_fault div {
    border: 2px solid var(--tone);
    background: var(--sunken);
  }
  .at_fault .state,
  .at_fault .state + .figure {
    color: var(--tone);
    font-weight: 600;
  }

  /* On a phone the way runs downward. */
  :global(.narrow) ol,
  :global(.narrow) li {
    display: block;
  }
  :global(.narrow) li + li::before {
    display: block;
    width: 2px;
    height: 8px;
    margin-left: 20px;
  }
  :global(.narrow) .router {
    display: none;
  }
  :global(.narrow) .router + div::before {
    content: none;
  }
  :global(.narrow) div {
    display: flex;
    justify-content: space-between;
    align-items: center;
    gap: 8px;
    text-align: left;
  }
  :global(.narrow) .brief b {
    flex-direction: row;
    gap: 6px;
  }
  :global(.narrow) p {
    justify-content: end;
    text-align: right;
  }
</style>
