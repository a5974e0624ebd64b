<script lang="ts">
  import type { Entry, Pick } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import { dayOf } from '../dates';
  import HistoryRow from './HistoryRow.svelte';

  const session = getSession();
  const { history, job } = session;

  const MOST_LISTED = 100;
  const days = $derived.by(() => {
    const days: { day: string; entries: Entry[] }[] = [];
    for (const entry of history.found.slice(0, MOST_LISTED)) {
      const day = dayOf(entry.created);
      if (days.at(-1)?.day !== day) days.push({ day, entries: [] });
      days.at(-1)?.entries.push(entry);
    }
    return days;
  });

  function compare(): void {
    const createdOf = (id: string): string =>
      history.entries?.find((entry) => entry.id === id)?.created ?? '';
    const earlierFirst = [...(history.ticked ?? [])].sort((a, b) =>
      createdOf(a.id).localeCompare(createdOf(b.id)),
    );
    history.ticked = null;
    if (earlierFirst.length > 2) void session.group.ofKept([...new Set(earlierFirst.map(({ id }) => id))]);
    else void session.opening.compare(earlierFirst.map((pick): Pick => ({ kind: 'kept', ...pick })));
  }

  function clearOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing || !history.search) return;
    history.search = '';
    event.stopPropagation();
  }
</script>

<input
  id="search"
  type="search"
  hidden={!history.entries?.length}
  bind:value={history.search}
  aria-label={t('history.search')}
  placeholder={t('history.search')}
  title={t('history.search-by')}
  onkeydown={clearOnEscape}
/>
{#if history.ticked}
  <div class="choosing">
    <span class="meaning">{t('history.tick')}</span>
    <button
      id="compare-picked"
      class="primary"
      disabled={history.ticked.length < 2 || job.isBusy}
      onclick={compare}
    >
      {history.ticked.length > 2 ? t('who-else') : t('compare')}
    </button>
    <button
      id="tick-all"
      class="quiet"
      onclick={() => (history.ticked = history.found.map(({ id }) => ({ id, side: 0 })))}
    >
      {t('history.tick-all')}
    </button>
    <button class="quiet" onclick={() => (history.ticked = null)}>{t('cancel')}</button>
  </div>
{/if}
<div id="history">
  {#each days as { day, entries }, index (index)}
    <div class="day">
      <h2>{day}</h2>
      {#if index === 0 && !history.ticked && (history.entries?.length ?? 0) > 1}
        <button id="pick" class="quiet" disabled={job.isBusy} onclick={() => (history.ticked = [])}>
          {t('history.compare')}
        </button>
      {/if}
    </div>
    <ul>
      {#each entries as entry (entry.id)}<HistoryRow {entry} />{/each}
    </ul>
  {:else}
    {#if history.entries}
      <p class="meaning" role="status">{t(history.entries.length > 0 ? 'history.none' : 'history.empty')}</p>
    {/if}
  {/each}
  {#if history.found.length > MOST_LISTED}
    <p class="meaning">{t('history.more', { count: history.found.length - MOST_LISTED })}</p>
  {/if}
</div>

<style>
  #search {
    margin: 0 12px 4px;
    border-color: var(--border);
  }
  #history {
    flex: 1;
    min-height: 0;
    padding: 0 8px 8px;
    overflow-y: auto;
  }
  .choosing {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    padding: 6px 12px;
  }
  .choosing span {
    width: 100%;
  }
  .day {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: 28px;
    margin-top: 6px;
    padding-left: 12px;
    font-size: 12px;
  }
  h2 {
    margin: 0;
    color: var(--muted);
    font-size: inherit;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  p {
    margin: 10px 12px;
  }
</style>
