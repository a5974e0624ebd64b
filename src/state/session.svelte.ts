import type { Backend } from '../backend/backend';
import type {
  FailureText,
  NamedSites,
  Offered,
  Opened,
  PageMode,
  PageProgress,
  Pick,
  Problem,
  Progress,
  Sample,
  Shown,
  TestOptions,
  TestRequest,
} from '../bindings';
import { settled } from '../frames';
import { t } from '../i18n.svelte';
import { advanced, type Activity } from './activity';
import { Form } from './form.svelte';
import { agreeToBrowser, hasAgreedToBrowser, modeOf } from './pages';

export interface OpenCapture extends Offered {
  file: number;
  name: string;
  chosen: number | null;
}

/** A day of runs at one a minute. */
const MOST_SAMPLES = 1440;

/** What the window is doing and showing. Components read it, and change it only through these methods. */
export class Session {
  readonly form = new Form();
  shown: Shown | null = $state.raw(null);
  activity: Activity | null = $state.raw(null);
  problem: FailureText | null = $state.raw(null);
  notice: string = $state('');
  captures: OpenCapture[] = $state.raw([]);
  /** Someone else's request, waiting for the user's click. */
  asked: TestRequest | null = $state.raw(null);
  /** The test that the one on screen repeated. */
  earlier: Shown | null = $state.raw(null);
  /** The runs of the watch that is under way. */
  watched: { names: string[]; samples: Sample[] } | null = $state.raw(null);
  /** The sites of "Is it just me?", while the user is choosing them. */
  naming: NamedSites | null = $state.raw(null);
  isExample: boolean = $state(false);
  /** The report that the form's present content produced, pasted secrets and all. */
  private lastRun: { id: string | null; form: string } | null = null;

  /** Whether the next capture joins the one on screen, rather than replacing it. */
  private joinsNext = false;
  /** News waits here for the next frame, so that a slow screen skips pictures rather than falls behind. */
  private undrawn: Activity | null = null;
  /** The activity under way has been cancelled, and has not ended yet. */
  private isCancelling = false;
  readonly backend: Backend;

  constructor(backend: Backend) {
    this.backend = backend;
  }

  /** Runs a call, and turns its failure into a message. */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      const problem = error as Partial<Problem>;
      if (problem.code !== 'cancelled')
        this.problem = problem.text ?? { title: t('unexpected'), advice: String(error) };
    }
  }

  /** Replaces the report on screen by a new one. */
  private async present(
    work: () => Promise<Shown | undefined>,
    activity: Activity | null = null,
  ): Promise<void> {
    if (this.activity) return;
    [this.activity, this.problem, this.notice, this.asked, this.earlier] = [activity, null, '', null, null];
    const shown = await this.attempt(work);
    this.endActivity();
    if (!shown) return;
    [this.isExample, this.watched] = [false, null];
    this.update(shown);
  }

  private update(shown: Shown): void {
    this.shown = shown;
    this.problem = shown.warning?.text ?? this.problem;
  }

  /** Changes the report on screen in place. */
  async revise(work: () => Promise<Shown>): Promise<void> {
    const shown = this.shown && (await this.attempt(work));
    if (shown) this.update(shown);
  }

  cancel(): void {
    if (!this.activity) return;
    this.isCancelling = true;
    void this.backend.cancel();
  }

  /** A Cancel can overtake the call that it is meant for, so it is repeated at each sign of life. */
  private repeatCancel(): void {
    if (this.isCancelling) this.cancel();
  }

  private readonly onProgress = (progress: Progress | PageProgress): void => {
    this.repeatCancel();
    if (!this.activity) return;
    if (progress.event === 'page' && progress.live.stage === 'notice' && hasAgreedToBrowser())
      return void this.goOn();
    if (!this.undrawn) requestAnimationFrame(() => this.draw());
    this.undrawn = advanced(this.undrawn ?? this.activity, progress);
  };

  private draw(): void {
    [this.activity, this.undrawn] = [this.undrawn ?? this.activity, null];
  }

  private endActivity(): void {
    [this.activity, this.undrawn, this.isCancelling] = [null, null, false];
  }

  /** Lets a page's test go on from a step that waits for the user. */
  async goOn(): Promise<void> {
    await this.attempt(() => this.backend.reply('go_on'));
  }

  async answerNotice(agrees: boolean): Promise<void> {
    if (agrees) agreeToBrowser();
    else this.form.pages = null;
    await this.attempt(() => this.backend.reply(agrees ? 'go_on' : 'without_browser'));
  }

  async test(pages: PageMode | null = this.form.pages): Promise<void> {
    const { request, secrets, names } = this.form;
    if (this.activity || request.addresses.length === 0) return;
    const link = request.addresses.find((address) => address.startsWith('burstscope:'));
    if (link) return this.ask(await this.attempt(() => this.backend.readLink(link)));

    this.captures = [];
    const run = async (): Promise<Shown | undefined> => {
      // Setting the charts up would otherwise compete with the handshake that is being timed.
      await settled();
      if (this.isCancelling) return;
      const shown = await this.backend.runTest(request, secrets, pages, this.form.locates, this.onProgress);
      this.lastRun = { id: shown.id, form: JSON.stringify(request) };
      return shown;
    };
    await this.present(run, { kind: 'testing', names, sides: [] });
  }

  /** Whether the form still holds what the report on screen was made from, secrets and all. */
  private get formIsItsOwn(): boolean {
    return this.lastRun?.id === this.shown?.id && this.lastRun?.form === JSON.stringify(this.form.request);
  }

  async experiment(side: number, choice: Partial<TestOptions>): Promise<void> {
    const { report } = this.shown ?? {};
    const measured = report?.sides[side];
    if (!report?.options || !measured) return;
    const typed = (this.formIsItsOwn && this.form.request.addresses[side]) || measured.source.name;
    const secrets = {
      proxy: this.form.proxy,
      headers: this.formIsItsOwn && side === 0 ? this.form.secrets.headers : [],
    };
    const request = {
      addresses: [typed],
      ticket: null,
      options: { ...report.options, confirm: false, experiments: [], ...choice },
    };
    await this.present(() => this.backend.experiment(side, request, secrets, this.onProgress), {
      kind: 'experimenting',
      title: '',
    });
  }

  async watch(): Promise<void> {
    const { request, secrets, names, everySeconds, locates } = this.form;
    if (this.activity || names.length === 0) return;
    [this.activity, this.watched, this.asked, this.problem] = [
      { kind: 'watching' },
      { names, samples: [] },
      null,
      null,
    ];
    const add = (sample: Sample): void => {
      this.repeatCancel();
      this.watched &&= { names, samples: [...this.watched.samples, sample].slice(-MOST_SAMPLES) };
    };
    const whole = await this.attempt(() =>
      this.backend.watch(request, secrets, Math.max(1, Math.round(everySeconds ?? 60)), locates, add),
    );
    this.endActivity();
    this.watched = null;
    if (!whole) return;
    [this.captures, this.isExample, this.earlier] = [[], false, null];
    this.update(whole);
  }

  /** Tests the named sites, or asks for some if there are none. */
  async checkConnection(): Promise<void> {
    const named = await this.attempt(() => this.backend.namedSites());
    if (!named) return;
    const sites = [...named.by_user, ...named.by_administrator].filter(
      (site, index, all) => all.indexOf(site) === index,
    );
    if (sites.length === 0) return void (this.naming = named);
    this.captures = [];
    await this.present(() => this.backend.checkConnection(this.form.proxy, this.onProgress), {
      kind: 'testing',
      names: sites.slice(0, 1),
      sides: [],
      sites,
    });
  }

  async chooseSites(): Promise<void> {
    this.naming = (await this.attempt(() => this.backend.namedSites())) ?? null;
  }

  async nameSites(sites: string[], thenCheck: boolean): Promise<void> {
    if (!(await this.attempt(() => this.backend.nameSites(sites)))) return;
    [this.naming, this.problem] = [null, null];
    if (thenCheck) await this.checkConnection();
  }

  async testFile(url: string): Promise<void> {
    this.form.addresses = [url, ''];
    if (this.lastRun?.id !== this.shown?.id) this.form.headers = '';
    await this.test(null);
  }

  /** In the way that it was made, so that the two can be compared, unless `pages` names another. */
  async runAgain(pages?: PageMode): Promise<void> {
    const earlier = this.shown;
    if (!earlier?.report.options) return;
    if (!this.formIsItsOwn) {
      const addresses = earlier.report.sides.map((side) => side.page?.url ?? side.source.name);
      this.form.fill({ addresses, options: earlier.report.options, ticket: earlier.report.ticket });
    }
    const usual = modeOf(earlier.report);
    await this.test(pages ?? usual);
    if (pages && pages !== usual) return;
    this.earlier = earlier.id && this.shown?.id && this.shown !== earlier ? earlier : null;
  }

  async compareWithEarlier(side: number): Promise<void> {
    const ids = [this.earlier?.id, this.shown?.id].filter((id) => typeof id === 'string');
    await this.compare(ids.map((id) => ({ kind: 'kept', id, side })));
  }

  async compare(picks: Pick[]): Promise<void> {
    if (picks.some((pick) => pick.kind === 'kept')) this.captures = [];
    await this.present(() => this.backend.compose(picks, this.onProgress), { kind: 'reading', fraction: 0 });
  }

  async showExample(): Promise<void> {
    this.captures = [];
    await this.present(() => this.backend.showExample());
    this.isExample = true;
  }

  async openKept(id: string): Promise<void> {
    this.captures = [];
    await this.present(() => this.backend.openKept(id));
  }

  private ask(request: TestRequest | undefined): void {
    if (!request) return;
    this.form.fill(request);
    [this.asked, this.shown] = [request, null];
  }

  async receive(opened: Opened[]): Promise<void> {
    const captures = opened.filter((item) => item.kind === 'capture').slice(0, 2);
    const reports = opened.filter((item) => item.kind === 'report').map((item) => item.shown);
    const kept = reports.flatMap(({ id }): Pick[] => (id ? [{ kind: 'kept', id, side: 0 }] : []));
    if (kept.length > 0 && kept.length + captures.length > 1) {
      await this.compare([
        ...kept,
        ...captures.map(({ file }): Pick => ({ kind: 'capture', file, connection: null })),
      ]);
    } else if (captures.length > 0) {
      await this.openCaptures(captures);
    } else if (reports[0]) {
      const shown = reports[0];
      this.captures = [];
      await this.present(async () => shown);
    }
    for (const item of opened) {
      if (item.kind === 'request' && !this.activity) this.ask(item.request);
      if (item.kind === 'unusable') this.problem = item.problem.text;
    }
  }

  /** Keeps the capture on screen as A, and asks for a B. */
  async addCapture(): Promise<void> {
    this.joinsNext = true;
    await this.attempt(() => this.backend.chooseFiles());
  }

  async chooseFiles(): Promise<void> {
    this.joinsNext = false;
    await this.attempt(() => this.backend.chooseFiles());
  }

  private async openCaptures(files: { file: number; name: string }[]): Promise<void> {
    const captures = this.joinsNext ? this.captures.slice(0, 1) : [];
    this.joinsNext = false;
    await this.present(
      async () => {
        for (const { file, name } of files.slice(0, 2 - captures.length)) {
          // A file that cannot be listed fails again when it is analysed, and is explained there.
          const list = await this.backend.listConnections(file, this.onProgress).catch((error: Problem) => {
            if (error.code === 'cancelled') throw error;
          });
          const { count, connections } = list ?? { count: 0, connections: [] };
          captures.push({
            file,
            name,
            count,
            connections,
            chosen: connections.find((one) => one.default)?.number ?? null,
          });
        }
        this.captures = captures;
        return this.backend.compose(picksOf(captures), this.onProgress);
      },
      { kind: 'reading', fraction: 0 },
    );
  }

  async chooseConnection(side: number, chosen: number): Promise<void> {
    this.captures = this.captures.map((capture, index) =>
      index === side ? { ...capture, chosen } : capture,
    );
    await this.compare(picksOf(this.captures));
  }

  async save(work: () => Promise<string | null>): Promise<boolean> {
    const path = await this.attempt(work);
    if (path) this.notice = t('saved-to', { path });
    return Boolean(path);
  }
}

function picksOf(captures: OpenCapture[]): Pick[] {
  return captures.map(({ file, chosen }) => ({ kind: 'capture', file, connection: chosen }));
}
