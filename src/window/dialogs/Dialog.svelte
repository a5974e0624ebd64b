<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import ProblemBar from '../ProblemBar.svelte';

  interface Props {
    title: string;
    isWide?: boolean;
    /** What Enter does in a field. A dialog holds no form, which WebKitGTK would never free. */
    onenter?: () => unknown;
    /** What Esc and the cross do, if not just close it. */
    ondismiss?: () => unknown;
    children: Snippet;
    buttons?: Snippet;
  }
  let { title, isWide = false, onenter, ondismiss, children, buttons }: Props = $props();

  const session = getSession();

  $effect(() => {
    session.onDismiss = ondismiss;
    return () => (session.onDismiss = undefined);
  });

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    // Only where nothing has taken the focus since.
    return () => queueMicrotask(() => document.activeElement === document.body && opener?.focus());
  }

  /** An input method uses Enter to end a word. */
  function enter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (!event.repeat) onenter?.();
  }
</script>

<dialog
  aria-labelledby="dialog-title"
  class={{ wide: isWide }}
  onclose={() => session.dismiss()}
  onkeydown={enter}
  {@attach open}
>
  <h2 id="dialog-title">{title}</h2>
  <div class="body"><ProblemBar />{@render children()}</div>
  {#if buttons}<div class="buttons">{@render buttons()}</div>{/if}
  <span class="close">
    <IconButton id="close" icon="close" label={t('close')} onclick={() => session.dismiss()} />
  </span>
</dialog>

<style>
  dialog {
    width: min(560px, 92vw);
    max-height: 92vh;
    padding: 0;
    border: 1px solid var(--border);
    border-radius: 14px;
    background: var(--surface);
    box-shadow: 0 20px 60px rgb(10 16 28 / 35%);
    color: var(--text);
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
  }
  .wide {
    width: min(800px, 92vw);
  }
  dialog::backdrop {
    background: rgb(10 16 28 / 50%);
  }
  h2 {
    margin: 0;
    padding: 18px 60px 8px 24px;
    font-size: 19px;
  }
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    padding: 4px 24px 20px;
    overflow-y: auto;
  }
  .body :global(:is(p, h3, ol, dl)) {
    margin: 0;
  }
  .buttons {
    padding: 12px 24px;
    border-top: 1px solid var(--grid);
  }
  .close {
    position: absolute;
    top: 16px;
    right: 16px;
  }
</style>
