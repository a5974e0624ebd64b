// The exported report: the window's components, over data that lies in the page itself.
import { mount } from 'svelte';
import type { Explanation, Report } from './bindings';
import ExportedReport from './ExportedReport.svelte';
import { speak } from './i18n.svelte';
import theme from './theme.css?inline';

function embedded<T>(id: string): T {
  return JSON.parse(document.getElementById(id)?.textContent ?? 'null') as T;
}

const explanation = embedded<Explanation>('explanation');
speak(explanation.language);
document.head.append(Object.assign(document.createElement('style'), { textContent: theme }));
mount(ExportedReport, { target: document.body, props: { report: embedded<Report>('report'), explanation } });
document.getElementById('without-scripts')?.remove();
