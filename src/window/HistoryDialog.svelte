<script lang="ts">
  import { onMount } from 'svelte';
  import type { Entry, Pick } from '../bindings';
  import { language, t } from '../i18n.svelte';
  import ToneIcon from '../report/ToneIcon.svelte';
  import type { Session } from '../state/session.svelte';
  import Dialog from './Dialog.svelte';

  let { session, onclose }: { session: Session; onclose: () => void } = $props();

  const MOST_LISTED = 100;
  let entries: Entry[] | undefined = $state.raw();
  let search = $state('');
  let picked: { id: string; side: number }[] = $state.raw([]);
  let deleting: string | null = $state(null);

  const when = (entry: Entry): string =>
    entry.created
      ? new Date(entry.created).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' })
      : entry.id;
  const textOf = (entry: Entry): string =>
    [
      when(entry),
      entry.created,
      entry.headline,
      entry.ticket,
      entry.note,
      ...entry.sides.flatMap((side) => [side.name, side.title]),
    ]
      .join(' ')
      .toLowerCase();
  const found = $derived(
    (entries ?? []).filter((entry) =>
      search
        .toLowerCase()
        .split(/\s+/)
        .every((word) => textOf(entry).includes(word)),
    ),
  );
  const isPicked = (id: string, side: number): boolean =>
    picked.some((pick) => pick.id === id && pick.side === side);

  async function load(): Promise<void> {
    entries = await session.attempt(() => session.backend.listHistory());
  }
  onMount(load);

  function toggle(id: string, side: number): void {
    picked = isPicked(id, side)
      ? picked.filter((pick) => pick.id !== id || pick.side !== side)
      : [...picked, { id, side }].slice(-2);
  }

  function compare(): void {
    const earlierFirst = [...picked].sort((a, b) => a.id.localeCompare(b.id));
    void session.compare(earlierFirst.map((pick): Pick => ({ kind: 'kept', ...pick })));
    onclose();
  }

  async function remove(id: string): Promise<void> {
    await session.attempt(() => session.backend.deleteKept(id));
    picked = picked.filter((pick) => pick.id !== id);
    await load();
    document.getElementById('search')?.focus();
  }

  function open(id: string): void {
    void session.openKept(id);
    onclose();
  }
</script>

<Dialog title={t('history')} {session} {onclose}>
  <div class="buttons">
    <input
      id="search"
      type="search"
      bind:value={search}
      aria-label={t('history.search')}
      placeholder={t('history.search')}
    />
    <button id="compare-picked" class="primary" disabled={picked.length < 2} onclick={compare}>
      {t('history.compare')}
    </button>
  </div>
  <ul>
    {#each found.slice(0, MOST_LISTED) as entry (entry.id)}
      <li>
        <div class="title">
          <ToneIcon tone={entry.tone} />
          <button class="quiet open" onclick={() => open(entry.id)}>{entry.headline}</button>
          <span class="meaning">{when(entry)}</span>
          <button
            class="quiet delete"
            onclick={() => (deleting === entry.id ? remove(entry.id) : (deleting = entry.id))}
            onblur={() => (deleting = null)}
            aria-live="polite"
          >
            {t(deleting === entry.id ? 'history.confirm' : 'history.delete')}
          </button>
        </div>
        {#each entry.sides as { name, total, title }, side (side)}
          <label class="check">
            <input
              type="checkbox"
              checked={isPicked(entry.id, side)}
              onchange={() => toggle(entry.id, side)}
            /><span>{name} <span class="meaning">{total} · {title}</span></span>
          </label>
        {/each}
        {#if entry.ticket || entry.note}<p class="meaning">
            {[entry.ticket, entry.note].filter(Boolean).join(' · ')}
          </p>{/if}
      </li>
    {:else}
      <li class="meaning">{entries ? t('history.none') : t('reading')}</li>
    {/each}
  </ul>
  {#if found.length > MOST_LISTED}<p class="meaning">
      {t('history.more', { count: found.length - MOST_LISTED })}
    </p>{/if}
</Dialog>

<style>
  #search {
    flex: 1;
  }
  ul {
    margin: 12px 0 0;
    padding: 0;
    list-style: none;
  }
  li {
    padding: 8px 0;
    border-top: 1px solid var(--grid);
  }
  .title {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .title > :not(.open) {
    flex: none;
  }
  .open {
    flex: 1;
    font-weight: 600;
    text-align: left;
  }
  label,
  p {
    margin: 2px 0 0 32px;
    font-size: 13px;
  }
</style>
