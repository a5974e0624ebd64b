<script lang="ts" generics="Name extends string">
  import type { Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { afterPaint } from '../frames';
  import { t } from '../i18n.svelte';
  import { isPrinting } from './printing.svelte';

  interface Props {
    names: Name[];
    chosen: Name;
    /** Draws every panel as soon as the first is on screen, for browsers that print without telling the page first. */
    eager: boolean;
    panel: Snippet<[Name]>;
  }
  let { names, chosen = $bindable(), eager, panel }: Props = $props();

  const seen = new SvelteSet<Name>();
  $effect(() => void seen.add(chosen));
  afterPaint(() => eager && names.forEach((name) => seen.add(name)));

  function onkeydown({ key }: KeyboardEvent): void {
    const at = names.indexOf(chosen);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    chosen = names.at(to) ?? chosen;
    document.getElementById(`tab-${chosen}`)?.focus();
  }
</script>

<div role="tablist" class="no-print">
  {#each names as name (name)}
    <button
      id="tab-{name}"
      role="tab"
      aria-selected={name === chosen}
      aria-controls="panel-{name}"
      tabindex={name === chosen ? 0 : -1}
      onclick={() => (chosen = name)}
      {onkeydown}
    >
      {t(`tab-${name}`)}
    </button>
  {/each}
</div>
{#each names as name, index (name)}
  <div id="panel-{name}" role="tabpanel" aria-labelledby="tab-{name}" class={{ away: name !== chosen }}>
    {#if index > 0}<h2>{t(`tab-${name}`)}</h2>{/if}
    {#if name === chosen || seen.has(name) || isPrinting()}{@render panel(name)}{/if}
  </div>
{/each}

<style>
  [role='tablist'] {
    display: flex;
    flex-wrap: wrap;
    gap: 0 26px;
    margin-top: 8px;
    border-bottom: 1px solid var(--border);
  }
  :global(.narrow) [role='tablist'] {
    gap: 0 16px;
  }
  button,
  button:hover {
    margin-bottom: -1px;
    padding: 8px 0 6px;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    background: none;
    color: var(--muted);
    font-size: 15px;
  }
  button:hover {
    color: var(--text);
  }
  button[aria-selected='true'] {
    border-bottom-color: var(--accent);
    color: var(--text);
    font-weight: 600;
  }
  h2 {
    margin: 22px 0 0;
    border-bottom: 1px solid var(--border);
    font-size: 21px;
  }
  @media screen {
    h2 {
      display: none;
    }
    /* It keeps its width, so that its charts keep their size. */
    .away {
      position: relative;
      height: 0;
      overflow: hidden;
      visibility: hidden;
    }
  }
</style>
