// The other ways to start, offered by the sidebar and the welcome screen.
import { t } from '../i18n.svelte';
import type { Session } from '../state/session.svelte';
import type { Step } from '../state/steps';
import type { IconName } from './controls/Icon.svelte';

export function toolsOf(session: Session): (Step & { icon: IconName })[] {
  return [
    { id: 'just-me', icon: 'person', label: t('just-me'), run: () => session.testing.checkConnection() },
    { id: 'watch', icon: 'clock', label: t('watch'), run: () => session.open('watch') },
    { id: 'upload', icon: 'upload', label: t('upload'), run: () => session.open('upload') },
    { id: 'open', icon: 'folder', label: t('open-files'), run: () => session.opening.chooseFiles() },
    { id: 'ask', icon: 'mail', label: t('ask-someone'), run: () => session.open('request') },
  ];
}
