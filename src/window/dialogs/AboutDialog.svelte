<script lang="ts">
  import logo from '../../../static/icon.svg';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
</script>

<Dialog title={t('about')}>
  <div class="product">
    <img src={logo} alt="" width="56" height="56" />
    <p><b>Burstscope {session.settings.preset?.version}</b><br />{t('welcome')}</p>
  </div>
  <p>{t('welcome.privacy')}</p>
  <p class="meaning">{t('about.licence')}</p>
</Dialog>

<style>
  .product {
    display: flex;
    align-items: center;
    gap: 16px;
  }
  b {
    font-size: 17px;
  }
</style>
