<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../i18n.svelte';
  import type { Session } from '../state/session.svelte';

  let {
    title,
    session,
    onclose,
    children,
  }: { title: string; session: Session; onclose: () => void; children: Snippet } = $props();

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }
</script>

<dialog aria-labelledby="dialog-title" {onclose} {@attach open}>
  <h2 id="dialog-title">{title}</h2>
  {#if session.problem}<p role="alert"><b>{session.problem.title}</b><br />{session.problem.advice}</p>{/if}
  {@render children()}
  <button id="close" class="quiet" onclick={onclose}>{t('close')}</button>
</dialog>

<style>
  dialog {
    width: min(820px, 92vw);
    max-height: 88vh;
    padding: 20px 24px;
    border: 1px solid var(--border);
    border-radius: 14px;
    background: var(--surface);
    color: var(--text);
  }
  dialog::backdrop {
    background: rgb(10 16 28 / 55%);
  }
  h2 {
    margin-bottom: 14px;
    font-size: 19px;
  }
  p {
    color: var(--fault);
  }
  button {
    position: absolute;
    top: 18px;
    right: 18px;
  }
</style>
