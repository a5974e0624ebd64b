<script lang="ts">
  import type { Component } from 'svelte';
  import { getSession, type DialogName } from '../../state/session.svelte';
  import AboutDialog from './AboutDialog.svelte';
  import CertificateDialog from './CertificateDialog.svelte';
  import ExperimentDialog from './ExperimentDialog.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import HelpDialog from './HelpDialog.svelte';
  import NegotiateDialog from './NegotiateDialog.svelte';
  import NoteDialog from './NoteDialog.svelte';
  import OptionsDialog from './OptionsDialog.svelte';
  import OwnBrowserDialog from './OwnBrowserDialog.svelte';
  import PasteDialog from './PasteDialog.svelte';
  import ReplaceDialog from './ReplaceDialog.svelte';
  import RequestDialog from './RequestDialog.svelte';
  import SendBackDialog from './SendBackDialog.svelte';
  import SettingsDialog from './SettingsDialog.svelte';
  import SitesDialog from './SitesDialog.svelte';
  import UploadDialog from './UploadDialog.svelte';
  import WatchDialog from './WatchDialog.svelte';

  const DIALOGS: Record<DialogName, Component> = {
    about: AboutDialog,
    certificate: CertificateDialog,
    experiments: ExperimentDialog,
    export: ExportDialog,
    help: HelpDialog,
    negotiate: NegotiateDialog,
    note: NoteDialog,
    options: OptionsDialog,
    'own-browser': OwnBrowserDialog,
    paste: PasteDialog,
    replace: ReplaceDialog,
    request: RequestDialog,
    'send-back': SendBackDialog,
    settings: SettingsDialog,
    sites: SitesDialog,
    upload: UploadDialog,
    watch: WatchDialog,
  };
  const session = getSession();
  const Open = $derived(session.dialog && DIALOGS[session.dialog]);
</script>

<Open />
