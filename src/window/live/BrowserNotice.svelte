<!-- What using the browser means. It is shown until the user has agreed once. -->
<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';

  const { form, testing } = getSession();
  const { action } = $derived(form.subject);
</script>

<section id="browser-notice">
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>{t('browsing-notice')}</h2>
  <p>{t('browsing-notice.why')}</p>
  <ul>
    <li>{t(action ? `beforehand.${action.kind}` : 'beforehand')}</li>
    <li>{t('browsing-notice.hosts')}</li>
    <li>{t('browsing-notice.profile')}</li>
    <li>{t('browsing-notice.security')}</li>
  </ul>
  <div class="buttons">
    <button id="use-browser" class="primary" onclick={() => testing.answerNotice(true)}>
      {t('browsing-notice.agree')}
    </button>
    <button id="without-browser" onclick={() => testing.answerNotice(false)}>
      {t('browsing-notice.decline')}
    </button>
  </div>
  <p class="meaning">{t('browsing-notice.once')}</p>
</section>

<style>
  section {
    max-width: 640px;
    margin: 48px auto 0;
    font-size: 15px;
  }
  h2 {
    font-size: 24px;
    outline: none;
  }
  ul {
    margin: 0 0 16px;
    padding-left: 22px;
  }
  li {
    margin-bottom: 4px;
  }
  .meaning {
    margin-bottom: 0;
  }
</style>
