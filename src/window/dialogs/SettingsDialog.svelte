<script lang="ts">
  import type { Language, SpeedUnit } from '../../bindings';
  import { LANGUAGE_NAMES, t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { messages, settings } = session;
  const zoom = (step: -1 | 0 | 1) => () => messages.attempt(() => settings.stepZoom(step));
</script>

<Dialog title={t('settings')} onenter={() => session.close()}>
  <div class="fields">
    <label class="field">
      {t('language')}
      <select
        id="language"
        value={settings.language}
        onchange={(event) => session.changeSettings({ language: event.currentTarget.value as Language })}
      >
        {#each LANGUAGE_NAMES as [code, name] (code)}<option value={code} lang={code}>{name}</option>{/each}
      </select>
    </label>
    <label class="field">
      {t('settings.unit')}
      <select
        id="unit"
        value={settings.unit}
        onchange={(event) => session.changeSettings({ unit: event.currentTarget.value as SpeedUnit })}
      >
        <option value="bits">{t('settings.bits')}</option>
        <option value="bytes">{t('settings.bytes')}</option>
      </select>
    </label>
  </div>
  <div class="field" role="group" aria-labelledby="zoom-label">
    <span id="zoom-label">{t('settings.zoom')}</span>
    <div class="buttons" data-repeats>
      <button id="smaller" onclick={zoom(-1)}>{t('settings.smaller')}</button>
      <button title={t('settings.usual')} onclick={zoom(0)}>{Math.round(settings.zoom * 100)}%</button>
      <button id="larger" onclick={zoom(1)}>{t('settings.larger')}</button>
    </div>
  </div>
  <h3>{t('settings.on-reports')}</h3>
  <div class="fields">
    <label class="field">
      {t('ran-by-name')}<input id="own-name" maxlength="100" bind:value={settings.name.value} />
    </label>
    <label class="field">
      {t('ran-by-location')}<input
        id="own-location"
        maxlength="100"
        placeholder={t('ran-by-location.placeholder')}
        bind:value={settings.location.value}
      />
    </label>
  </div>
  <p class="meaning">{t('settings.on-reports-meaning')}</p>
  {#snippet buttons()}<button class="primary" onclick={() => session.close()}>{t('done')}</button>{/snippet}
</Dialog>
