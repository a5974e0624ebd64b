<!-- Who else has it, in the window, with what can be done next. -->
<script lang="ts">
  import type { Form, GroupText } from '../bindings';
  import GroupView from '../group/GroupView.svelte';
  import { t } from '../i18n.svelte';
  import { getSession } from '../state/session.svelte';

  let { text }: { text: GroupText } = $props();

  const session = getSession();
  let redact = $state(true);
  const save = (form: Form) => session.messages.save(() => session.backend.exportGroup(form, redact));

  function ask(): void {
    session.form.setAddress(0, text.address);
    session.open('request');
  }

  $effect(() => {
    if (text && !session.shown) document.getElementById('group-headline')?.focus({ preventScroll: true });
  });
</script>

<GroupView {text} open={(report) => session.group.open(report)}>
  <div class="buttons">
    {#if text.wants_tests}<button id="ask-more" class="primary" onclick={ask}>
        {t('ask-someone')}…
      </button>{/if}
    <button id="export-group" class={{ primary: !text.wants_tests }} onclick={() => save('html')}>
      {t('export')}…
    </button>
    <button id="export-group-csv" onclick={() => save('csv')}>CSV…</button>
    <label class="check meaning"><input type="checkbox" bind:checked={redact} />{t('export-redact')}</label>
  </div>
</GroupView>

<style>
  .buttons {
    align-items: center;
    margin-top: 8px;
  }
</style>
