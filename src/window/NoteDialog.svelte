<script lang="ts">
  import type { Report } from '../bindings';
  import { t } from '../i18n.svelte';
  import type { Session } from '../state/session.svelte';
  import Dialog from './Dialog.svelte';

  let { session, report, onclose }: { session: Session; report: Report; onclose: () => void } = $props();

  let ticket = $derived(report.ticket ?? '');
  let note = $derived(report.note ?? '');

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    await session.revise(() => session.backend.annotate(ticket, note));
    onclose();
  }
</script>

<Dialog title={t('add-note')} {session} {onclose}>
  <form onsubmit={save}>
    <label>
      {t('heading-note')}<textarea id="note-text" rows="4" maxlength="10000" bind:value={note}></textarea>
    </label>
    <label>{t('heading-ticket')}<input maxlength="100" bind:value={ticket} /></label>
    <div><button id="keep-note" class="primary">{t('keep')}</button></div>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    gap: 12px;
  }
  label {
    display: grid;
    gap: 3px;
  }
</style>
