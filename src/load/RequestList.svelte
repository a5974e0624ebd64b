<!-- The requests, a row each. Only those in sight are drawn, so that their number does not matter. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import { duration } from '../units';
  import { piecesOf, type Range } from './bars';
  import { fileName, hasFailed, type Row } from './rows';
  import Track from './Track.svelte';
  import { resultOf } from './words';

  interface Props {
    rows: Row[];
    range: Range;
    /** The index of the request whose details are shown. */
    chosen: number | null;
    /** Keeps the newest rows in sight, until the user scrolls away from them. */
    follows: boolean;
    /** On paper nothing scrolls. */
    isPrinted: boolean;
    /** The room that its scroll bar takes. */
    gutter: number;
    onkeydown: (event: KeyboardEvent) => void;
  }
  let {
    rows,
    range,
    chosen = $bindable(),
    follows,
    isPrinted,
    gutter = $bindable(),
    onkeydown,
  }: Props = $props();

  const IN_SIGHT = 16;
  /** Drawn above and below, so that a quick scroll shows no blank. */
  const SPARE = 8;

  const id = $props.id();
  let list: HTMLElement | undefined = $state();
  let scrolled = $state(0);
  let isAtEnd = true;
  let innerWidth = $state(0);
  // On a phone a row has two lines.
  const rowHeight = $derived(innerWidth > 0 && !isPrinted && list?.closest('.narrow') ? 44 : 24);
  /** Half a row more shows that it scrolls, where the system hides scroll bars. */
  const listHeight = $derived((IN_SIGHT + 0.5) * rowHeight);
  const first = $derived(
    isPrinted ? 0 : Math.max(0, Math.min(Math.floor(scrolled / rowHeight), rows.length - IN_SIGHT) - SPARE),
  );
  const drawn = $derived(isPrinted ? rows : rows.slice(first, first + IN_SIGHT + 2 * SPARE));
  const isChosenDrawn = $derived(drawn.some((row) => row.index === chosen));

  $effect(() => {
    gutter = list && innerWidth > 0 && !isPrinted ? list.offsetWidth - list.clientWidth : 0;
  });
  $effect(() => {
    if (follows && isAtEnd && list) list.scrollTop = rows.length * rowHeight;
  });

  function onscroll(): void {
    scrolled = list?.scrollTop ?? 0;
    isAtEnd = scrolled >= (rows.length - IN_SIGHT - 1) * rowHeight;
  }

  function choose(place: number): void {
    const within = Math.max(0, Math.min(place, rows.length - 1));
    chosen = rows[within]?.index ?? null;
    if (!list) return;
    const top = within * rowHeight;
    list.scrollTop = Math.max(Math.min(list.scrollTop, top), top - (IN_SIGHT - 1) * rowHeight);
    onscroll();
  }

  function move(event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: IN_SIGHT,
      PageUp: -IN_SIGHT,
      End: Infinity,
      Home: -Infinity,
    };
    const step = steps[event.key];
    if (step === undefined) return onkeydown(event);
    event.preventDefault();
    choose(rows.findIndex((row) => row.index === chosen) + step);
  }

  function click({ target }: MouseEvent): void {
    const index = (target as Element).closest<HTMLElement>('[data-request]')?.dataset.request;
    if (index !== undefined) chosen = chosen === Number(index) ? null : Number(index);
  }
</script>

<div
  bind:this={list}
  bind:clientWidth={innerWidth}
  class="list"
  role="listbox"
  tabindex="0"
  aria-label="{t('fact-requests')}. {t('waterfall-keys')}"
  aria-activedescendant={isChosenDrawn ? `${id}-${chosen}` : undefined}
  style:max-height={isPrinted ? 'none' : `${listHeight}px`}
  {onscroll}
  onkeydown={move}
  onclick={click}
>
  <div style:height="{rows.length * rowHeight}px" style:padding-top="{first * rowHeight}px">
    {#each drawn as { index, request }, place (index)}
      <div
        id="{id}-{index}"
        class={['lane', request.role]}
        role="option"
        aria-selected={chosen === index}
        aria-posinset={first + place + 1}
        aria-setsize={rows.length}
        data-request={index}
      >
        <span class="name" title={request.url}>
          <span class="file">{fileName(request)}</span>
          {#if hasFailed(request)}<span class="failed">{resultOf(request)}</span>{/if}
          <span class="host">{request.host}</span>
        </span>
        <Track pieces={piecesOf(request)} {range} quiet={request.role !== 'chain'} />
        <span class="took">{duration(request.end_ms - request.start_ms)}</span>
        {#if request.role === 'chain'}<span class="unseen">{t('role-chain')}</span>{/if}
      </div>
    {/each}
  </div>
</div>

<style>
  .list {
    position: relative;
    overflow: hidden auto;
    overflow-anchor: none;
    border-radius: 4px;
  }
  .lane {
    color: var(--muted);
    cursor: pointer;
    break-inside: avoid;
  }
  .lane:hover {
    background: var(--sunken);
  }
  .lane[aria-selected='true'] {
    background: var(--highlight);
  }
  .name {
    padding-left: 7px;
    border-left: 3px solid transparent;
  }
  .chain .name {
    border-left-color: var(--side);
  }
  .chain .file,
  .chain .took {
    color: var(--text);
    font-weight: 600;
  }
  .host {
    font-size: 12px;
  }
</style>
