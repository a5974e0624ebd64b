<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { backend, messages } = session;
  const report = session.shown?.report;

  let ticket = $state(report?.ticket ?? '');
  let note = $state(report?.note ?? '');
  let name = $state(report?.ran_by?.name ?? '');
  let location = $state(report?.ran_by?.location ?? '');
  const labels = $state(report?.sides.map((side) => side.label ?? '') ?? []);

  async function save(): Promise<void> {
    messages.clear();
    await session.revise(() =>
      backend.annotate(ticket, note, { labels: [...labels], name, location, helpdesk: null }),
    );
    if (messages.problem) return;
    if (session.testing.isRepeat) session.refillForm();
    session.close();
  }
</script>

<Dialog title={t('add-note')} onenter={save}>
  <label class="field">
    {t('heading-note')}<textarea
      id="note-text"
      rows="3"
      maxlength="10000"
      placeholder={t('add-note.placeholder')}
      bind:value={note}></textarea>
  </label>
  <div class="fields">
    <label class="field">
      {t('heading-ticket')}<input id="note-ticket" maxlength="100" bind:value={ticket} />
    </label>
    <label class="field">
      {t('ran-by-name')}<input id="note-name" maxlength="100" bind:value={name} />
    </label>
    <label class="field">
      {t('ran-by-location')}<input id="note-location" maxlength="100" bind:value={location} />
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
          bind:value={labels[side]}
        />
      </label>
    {/each}
  </div>
  {#snippet buttons()}<button id="keep-note" class="primary" onclick={save}>{t('keep')}</button>{/snippet}
</Dialog>
