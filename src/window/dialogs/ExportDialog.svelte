<script lang="ts">
  import type { ExportChoice, Form, Preview } from '../../bindings';
  import { language, LANGUAGE_NAMES, t } from '../../i18n.svelte';
  import Pictures from '../../load/Pictures.svelte';
  import Facts from '../../report/Facts.svelte';
  import { getSession } from '../../state/session.svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { backend, messages } = session;

  const FORMS: Form[] = ['html', 'burstscope', 'txt', 'json', 'csv', 'har', 'pcapng'];
  let choice: ExportChoice = $state({ form: 'html', redact: true, language: language() });
  let wantsPictures = $state(false);
  const pictured = $derived(session.shown?.report.sides.filter((side) => side.load?.pictures?.length) ?? []);
  const mayHavePictures = $derived(!choice.redact && ['html', 'burstscope', 'json'].includes(choice.form));
  const pictures = $derived(wantsPictures && mayHavePictures);
  let preview: Preview | undefined = $state.raw();

  $effect(() => {
    let isCurrent = true;
    const asked: ExportChoice = { form: 'txt', redact: choice.redact, language: choice.language };
    // Never leave an unredacted text to be copied while the redacted one is on its way.
    preview = undefined;
    void messages
      .attempt(() => backend.previewExport(asked))
      .then((answer) => isCurrent && (preview = answer));
    return () => (isCurrent = false);
  });

  async function save(): Promise<void> {
    if (await messages.save(() => backend.export({ ...choice, pictures: pictures || undefined })))
      session.close();
  }
</script>

<Dialog title={t('export')} isWide>
  <p>{t('export.text')}</p>
  <div class="choices">
    <label class="field">
      {t('export-form')}
      <select id="form" bind:value={choice.form}>
        {#each FORMS as form (form)}<option
            value={form}
            disabled={form === 'pcapng' && !session.shown?.has_packets}
          >
            {t(`form-${form}`)}
          </option>{/each}
      </select>
    </label>
    <label class="field">
      {t('export-language')}
      <select bind:value={choice.language}>
        {#each LANGUAGE_NAMES as [code, name] (code)}<option value={code} lang={code}>{name}</option>{/each}
      </select>
    </label>
  </div>
  <label class="check">
    <input id="redact" type="checkbox" bind:checked={choice.redact} />
    <span>{t('export-redact')} <span class="meaning">{t('export-redact.meaning')}</span></span>
  </label>
  {#if pictured.length > 0}
    <label class="check">
      <input
        id="with-pictures"
        type="checkbox"
        disabled={!mayHavePictures}
        bind:checked={() => pictures, (wants) => (wantsPictures = wants)}
      />
      <span>
        {t('export-pictures')}
        <span class="meaning">
          {t(`export-pictures.${mayHavePictures ? 'meaning' : choice.redact ? 'redacted' : 'no-room'}`)}
        </span>
      </span>
    </label>
  {/if}
  <h3>{t('export-preview')}</h3>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
  <div id="preview" tabindex="0" role="region" aria-label={t('export-preview')} lang={choice.language}>
    {#each pictures ? pictured : [] as side, index (index)}<Pictures {side} />{/each}
    <pre>{preview?.text}</pre>
    {#each preview?.sides ?? [] as side (side.letter)}
      {#each side.details as group (group.title)}
        <h4>{side.letter}: {group.title}</h4>
        <Facts facts={group.facts} />
      {/each}
    {/each}
  </div>
  {#snippet buttons()}
    <button id="save" class="primary" onclick={save}>{t('save')}</button>
    <CopyButton text={preview?.text ?? ''} label={t('copy-summary')} />
  {/snippet}
</Dialog>

<style>
  .choices {
    display: grid;
    grid-template-columns: 3fr 1fr;
    gap: 14px;
  }
  #preview {
    height: 32vh;
    padding: 10px 14px;
    overflow: auto;
    border-radius: 8px;
    background: var(--sunken);
  }
  #preview :global(.pictures) {
    margin-bottom: 12px;
  }
  pre {
    margin: 0;
    font: inherit;
    font-size: 13px;
    white-space: pre-wrap;
  }
</style>
