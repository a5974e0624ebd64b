import type { Order } from '../backend/backend';
import type { PageMode, Shown, TestOptions, Upload } from '../bindings';
import { t } from '../i18n.svelte';
import type { Activity } from './activity';
import { agreeToBrowser, modeOf } from './pages';
import type { Session } from './session.svelte';

/** Whether a report measured what was meant, so that a later one can be set against it. */
function isMeasured({ id, report }: Shown): boolean {
  return id !== null && !report.watch && report.sides.every((side) => !side.error && !side.instead);
}

/** Starts each kind of test from the form, and shows its result. */
export class Testing {
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  /** Whether the form still names what the report on screen tested. */
  get isRepeat(): boolean {
    const { shown, isRepeatable, recall, form } = this.session;
    if (!shown || !isRepeatable) return false;
    return recall
      .subjectOf(shown)
      .addresses.every((address, side) => address === form.subject.addresses[side]);
  }

  /** The form's own button. A repeated upload is confirmed again, and lost secrets are asked for. */
  async submit(pages?: PageMode): Promise<void> {
    const { session } = this;
    const { form, shown } = session;
    const link = form.request.addresses.find((address) => address.startsWith('burstscope:'));
    if (link) return session.opening.readLink(link);
    if (shown && this.isRepeat) {
      if (shown.report.sides[0]?.upload) return session.open('upload');
      if (!pages && !form.hasSecrets && session.recall.hasLostSecrets(shown)) return session.open('paste');
      if (session.recall.shouldWarnOfLostQuery(shown)) {
        session.messages.problem = { title: t('query-lost'), advice: t('query-lost.advice') };
        return;
      }
    }
    await this.test(pages);
  }

  /** In the way that it was made, so that the two can be compared, unless `pages` names another. */
  async runAgain(pages?: PageMode): Promise<void> {
    const { session } = this;
    if (session.job.isBusy) return;
    if (session.shown?.report.checkup) return this.checkConnection();
    if (!session.isRepeatable) return;
    this.returnToReport();
    await this.submit(pages);
  }

  /** Takes back what was typed over the addresses of the report on screen. */
  returnToReport(): void {
    if (!this.isRepeat) this.session.refillForm();
  }

  async test(pages: PageMode | null = this.session.form.method.pages): Promise<void> {
    const { backend, form, job } = this.session;
    await this.measure({ kind: 'testing', names: form.names, sides: [] }, (order) =>
      backend.runTest(order, pages, job.onProgress),
    );
  }

  /** An address that the report on screen leads to, under the same ticket. */
  async testInstead(side: 0 | 1, address: string, pages: PageMode | null): Promise<void> {
    const { form, job } = this.session;
    if (job.isBusy) return;
    form.keepTicket();
    form.setAddress(side, address);
    await this.test(pages);
  }

  async testFile(url: string): Promise<void> {
    if (this.session.job.isBusy) return;
    this.session.form.setAddress(1, '');
    await this.testInstead(0, url, null);
  }

  /** Only the upload's dialog calls this, once the user has confirmed the address. */
  async upload(address: string, upload: Upload): Promise<void> {
    const { backend, form, job } = this.session;
    form.setAddress(0, address);
    form.setAddress(1, '');
    await this.measure({ kind: 'testing', names: form.names, sides: [], isUpload: true }, (order) =>
      backend.upload(order, upload, job.onProgress),
    );
  }

  async watch(): Promise<void> {
    const { backend, form, job, history } = this.session;
    const everySeconds = Math.max(1, Math.round(form.everySeconds ?? 60));
    await this.measure({ kind: 'watching', names: form.names, samples: [] }, (order) =>
      backend.watch(order, everySeconds, job.onSample),
    );
    await history.load();
  }

  private async measure(activity: Activity, work: (order: Order) => Promise<Shown | null>): Promise<void> {
    const { session } = this;
    const { form, job, recall } = session;
    const { request, secrets, locates, hasSecrets } = form;
    if (job.isBusy || request.addresses.length === 0) return;
    const earlier = this.isRepeat ? session.shown : null;
    const subject = form.snapshot();
    session.dialog = null;
    const shown = await job.run(activity, () =>
      work({ request, secrets, locate: locates, details: session.details }),
    );
    form.markUsed();
    if (!shown) return;
    recall.keep(shown, subject, hasSecrets);
    session.show(shown);
    const isAlike =
      earlier &&
      modeOf(earlier.report) === modeOf(shown.report) &&
      !earlier.report.sides[0]?.upload === !shown.report.sides[0]?.upload;
    if (isAlike && isMeasured(earlier) && isMeasured(shown)) session.earlier = earlier;
  }

  async answerNotice(agrees: boolean): Promise<void> {
    if (agrees) agreeToBrowser();
    else this.session.form.method.pages = null;
    await this.session.job.reply(agrees ? 'go_on' : 'without_browser');
  }

  /** The report stays on screen meanwhile. */
  async experiment(side: number, choice: Partial<TestOptions>): Promise<void> {
    const { session } = this;
    const { backend, form, job, shown } = session;
    const measured = shown?.report.sides[side];
    if (!shown?.report.options || !measured) return;
    this.returnToReport();
    if (!form.hasSecrets && session.recall.hasLostSecrets(shown)) return session.open('paste');
    const options = { ...shown.report.options, confirm: false, experiments: [], ...choice };
    const request = {
      addresses: [form.request.addresses[side] ?? measured.source.name],
      ticket: null,
      options,
    };
    const secrets = { ...form.secrets, ...(side === 0 ? {} : { headers: [] }) };
    session.dialog = null;
    const tested = await job.run({ kind: 'experimenting', title: '' }, () =>
      backend.experiment(side, request, secrets, job.onProgress),
    );
    if (tested) session.update(tested);
  }

  /** Tests the named sites, or asks for some if there are none. */
  async checkConnection(): Promise<void> {
    const { session } = this;
    const { backend, form, job, messages } = session;
    const named = await messages.attempt(() => backend.namedSites());
    if (!named || job.isBusy) return;
    const sites = [...new Set([...named.by_user, ...named.by_administrator])];
    if (sites.length === 0) return session.open('sites');
    session.dialog = null;
    const details = { ...session.details, labels: [], helpdesk: null };
    const shown = await job.run({ kind: 'testing', names: sites.slice(0, 1), sides: [], sites }, () =>
      backend.checkConnection(form.proxy, details, job.onProgress),
    );
    if (shown) session.show(shown);
  }
}
