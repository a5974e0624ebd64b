<script lang="ts">
  import type { Report } from '../bindings';
  import { t } from '../i18n.svelte';
  import type { Session } from '../state/session.svelte';
  import Dialog from './Dialog.svelte';

  let { session, report, onclose }: { session: Session; report: Report; onclose: () => void } = $props();

  let ticket = $derived(report.ticket ?? '');
  let note = $derived(report.note ?? '');

  async function save(): Promise<void> {
    await session.revise(() => session.backend.annotate(ticket, note));
    onclose();
  }

  /** An input method uses Enter to end a word. */
  function saveOnEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.isComposing) void save();
  }
</script>

<Dialog title={t('add-note')} {session} {onclose}>
  <!-- Not a form, which WebKitGTK would never free. -->
  <div class="fields">
    <label>
      {t('heading-note')}<textarea id="note-text" rows="4" maxlength="10000" bind:value={note}></textarea>
    </label>
    <label>{t('heading-ticket')}<input maxlength="100" bind:value={ticket} onkeydown={saveOnEnter} /></label>
    <div><button id="keep-note" class="primary" onclick={save}>{t('keep')}</button></div>
  </div>
</Dialog>

<style>
  .fields {
    display: grid;
    gap: 12px;
  }
  label {
    display: grid;
    gap: 3px;
  }
</style>
