import { addLabels } from '../i18n.svelte';

addLabels(
  import.meta.glob<string>('../locales/window/*/*.ftl', { query: '?raw', import: 'default', eager: true }),
);
