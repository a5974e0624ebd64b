// The exported report: the window's components, over data that lies in the page itself.
import { mount } from 'svelte';
import type { Explanation, GroupText, Report } from './bindings';
import ExportedGroup from './ExportedGroup.svelte';
import ExportedReport from './ExportedReport.svelte';
import { speak } from './i18n.svelte';
import theme from './theme.css?inline';

function embedded<T>(id: string): T {
  return JSON.parse(document.getElementById(id)?.textContent ?? 'null') as T;
}

const explanation = embedded<Explanation>('explanation');
const group = embedded<GroupText | null>('group-text');
speak((group ?? explanation).language);
document.head.append(Object.assign(document.createElement('style'), { textContent: theme }));
if (group) mount(ExportedGroup, { target: document.body, props: { text: group } });
else
  mount(ExportedReport, {
    target: document.body,
    props: { report: embedded<Report>('report'), explanation },
  });
document.getElementById('without-scripts')?.remove();
