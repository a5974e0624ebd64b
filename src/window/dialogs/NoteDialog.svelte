<!-- Only Cancel drops what was typed. Esc saves it, and if anything else closes the dialog, it is there the next time. -->
<script lang="ts" module>
  const unsaved: Record<string, Notes | undefined> = {};

  interface Notes {
    ticket: string;
    note: string;
    name: string;
    location: string;
    labels: string[];
  }
</script>

<script lang="ts">
  import { onDestroy } from 'svelte';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { backend, messages } = session;
  const report = session.shown?.report;
  const key = session.shown?.id ?? report?.created ?? '';

  const saved: Notes = {
    ticket: report?.ticket ?? '',
    note: report?.note ?? '',
    name: report?.ran_by?.name ?? '',
    location: report?.ran_by?.location ?? '',
    labels: report?.sides.map((side) => side.label ?? '') ?? [],
  };
  const typed = $state(unsaved[key] ?? structuredClone(saved));
  const isChanged = (): boolean => JSON.stringify(typed) !== JSON.stringify(saved);
  let isSettled = false;

  onDestroy(() => (unsaved[key] = !isSettled && isChanged() ? $state.snapshot(typed) : undefined));

  function close(): void {
    isSettled = true;
    session.close();
  }

  async function save(): Promise<void> {
    const { ticket, note, ...details } = $state.snapshot(typed);
    messages.clear();
    await session.revise(() => backend.annotate(ticket, note, { ...details, helpdesk: null }));
    if (messages.problem) return;
    if (session.testing.isRepeat) session.refillForm();
    close();
  }
</script>

<Dialog title={t('add-note')} onenter={save} ondismiss={() => (isChanged() ? save() : close())}>
  <label class="field">
    {t('heading-note')}<textarea
      id="note-text"
      rows="3"
      maxlength="10000"
      placeholder={t('add-note.placeholder')}
      bind:value={typed.note}></textarea>
  </label>
  <div class="fields">
    <label class="field">
      {t('heading-ticket')}<input id="note-ticket" maxlength="100" bind:value={typed.ticket} />
    </label>
    <label class="field">
      {t('ran-by-name')}<input id="note-name" maxlength="100" bind:value={typed.name} />
    </label>
    <label class="field">
      {t('ran-by-location')}<input id="note-location" maxlength="100" bind:value={typed.location} />
    </label>
  </div>
  <div class="fields">
    {#each report?.sides ?? [] as { source }, side (side)}
      <label class="field">
        <span class="one-line">{t('side-label', { name: source.name })}</span>
        <input
          id="note-label-{side}"
          maxlength="60"
          placeholder={t(`side-label.example-${side}`)}
          bind:value={typed.labels[side]}
        />
      </label>
    {/each}
  </div>
  {#snippet buttons()}
    <button id="keep-note" class="primary" onclick={save}>{t('keep')}</button>
    <button id="drop-note" onclick={close}>{t('cancel')}</button>
  {/snippet}
</Dialog>
