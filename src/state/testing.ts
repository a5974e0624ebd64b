import type { Order } from '../backend/backend';
import type { PageMode, Problem, Sample, Shown, TestOptions, Upload } from '../bindings';
import { t } from '../i18n.svelte';
import { withSample, type Activity, type Watching } from './activity';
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
    if (session.job.isBusy) return;
    if (shown && this.isRepeat) {
      if (form.facts.includes(undefined)) await this.learnAddresses();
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

  async test(pages: PageMode | null = this.session.form.pages): Promise<void> {
    const { backend, form, job } = this.session;
    const action = form.subject.action ?? { kind: 'clicking', name: null, control: null };
    form.subject.action = pages === 'action' ? action : null;
    await this.measure(
      (names) => ({ kind: 'testing', names, sides: [] }),
      (order) => backend.runTest(order, pages, job.onProgress, job.onAnswer),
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

  /** Only the upload's dialogs call this, once the user has confirmed the address, or said yes to replacing its file. */
  async upload(address: string, upload: Upload, replace = false): Promise<void> {
    const { session } = this;
    const { backend, form, job } = session;
    form.setAddress(0, address);
    form.setAddress(1, '');
    const askToReplace = (problem: Problem): null => {
      if (replace || !['would_replace', 'may_replace'].includes(problem.code)) throw problem;
      session.refusedUpload = { address, upload, isCertain: problem.code === 'would_replace' };
      session.open('replace');
      return null;
    };
    await this.measure(
      (names) => ({ kind: 'testing', names, sides: [], isUpload: true }),
      (order) => backend.upload(order, upload, replace, job.onProgress).catch(askToReplace),
    );
  }

  async watch(): Promise<void> {
    const { session } = this;
    const { backend, form, job, history } = session;
    // Nobody is there to click, so it is the opening that is watched.
    form.subject.action = null;
    const everySeconds = Math.max(1, Math.round(form.everySeconds ?? 60));
    let drawn: Watching;
    const onSample = (sample: Sample): void => {
      drawn = withSample(drawn, sample);
      job.onSample(sample);
    };
    const keepDrawn = (problem: Problem): never => {
      if (drawn.samples.length > 0)
        [session.endedWatch, session.shown, session.isAsked] = [drawn, null, false];
      throw problem;
    };
    await this.measure(
      (names) => (drawn = { kind: 'watching', names, samples: [] }),
      (order) => backend.watch(order, everySeconds, form.pages, onSample, job.onProgress).catch(keepDrawn),
    );
    await history.load();
  }

  private learnAddresses(): Promise<unknown> {
    const { addresses, form } = this.session;
    return Promise.all(form.request.addresses.map((address) => addresses.learn(address)));
  }

  /** A request link among the addresses is opened instead. */
  private async measure(
    begin: (names: string[]) => Activity,
    work: (order: Order) => Promise<Shown | null>,
  ): Promise<void> {
    const { session } = this;
    const { form, job, recall } = session;
    while (form.facts.includes(undefined)) await this.learnAddresses();
    if (job.isBusy || form.request.addresses.length === 0) return;
    const link = form.request.addresses.find((_, side) => form.facts[side]?.is_link);
    if (link) return session.opening.readLink(link);
    form.bind();
    const { request, secrets, locates, hasSecrets } = form;
    const earlier = this.isRepeat ? session.shown : null;
    const subject = form.snapshot();
    [session.dialog, session.endedWatch, session.history.deleted] = [null, null, []];
    const shown = await job.run(begin(form.names), () =>
      work({ request, secrets, locate: locates, details: session.details }),
    );
    form.markUsed();
    void session.signIns.load();
    if (!shown) return;
    recall.keep(shown, subject, hasSecrets);
    session.show(shown);
    const isAlike =
      earlier &&
      modeOf(earlier.report) === modeOf(shown.report) &&
      !earlier.report.sides[0]?.upload === !shown.report.sides[0]?.upload;
    if (isAlike && isMeasured(earlier) && isMeasured(shown)) session.earlier = earlier;
  }

  /** The site does not let the user sign in with our browser. */
  async giveUpForOwnBrowser(): Promise<void> {
    this.session.job.cancel();
    await this.session.job.idle();
    this.session.open('own-browser');
  }

  async answerNotice(agrees: boolean): Promise<void> {
    if (agrees) agreeToBrowser();
    else [this.session.form.method.pages, this.session.form.subject.action] = [null, null];
    await this.session.job.reply(agrees ? 'go_on' : 'without_browser');
  }

  /** The report stays on screen meanwhile. */
  async experiment(side: number, choice: Partial<TestOptions>): Promise<void> {
    const { session } = this;
    const { backend, form, job, shown } = session;
    const measured = shown?.report.sides[side];
    if (!shown?.report.options || !measured) return;
    this.returnToReport();
    await this.learnAddresses();
    if (!form.hasSecrets && session.recall.hasLostSecrets(shown)) return session.open('paste');
    const options = { ...shown.report.options, confirm: false, experiments: [], ...choice };
    const request = {
      addresses: [form.request.addresses[side] ?? measured.source.name],
      ticket: null,
      options,
    };
    const isOwn = form.loginOrigin === form.facts[side]?.origin;
    const secrets = { ...form.secrets, ...(isOwn ? {} : { headers: [], certificate: null, origin: null }) };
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
