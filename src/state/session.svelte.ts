import { createContext } from 'svelte';
import type { Backend } from '../backend/backend';
import type { Details, Entry, Example, Language, Shown, SpeedUnit, Upload } from '../bindings';
import type { Watching } from './activity';
import { Addresses } from './addresses';
import { Form, subjectOf } from './form.svelte';
import { Group } from './group.svelte';
import { History } from './history.svelte';
import { Job } from './job.svelte';
import { Messages } from './messages.svelte';
import { Opening } from './opening.svelte';
import { repeatModeOf } from './pages';
import { Recall } from './recall';
import { Settings } from './settings.svelte';
import { SignIns } from './signIns.svelte';
import { Testing } from './testing';
import { takeUnfinished } from './unfinished';

export type DialogName =
  | 'about'
  | 'certificate'
  | 'experiments'
  | 'export'
  | 'help'
  | 'negotiate'
  | 'note'
  | 'options'
  | 'own-browser'
  | 'paste'
  | 'replace'
  | 'request'
  | 'send-back'
  | 'settings'
  | 'sites'
  | 'upload'
  | 'watch';

/** An upload that was not sent, since a file is or may be at its address. */
export interface RefusedUpload {
  address: string;
  upload: Upload;
  isCertain: boolean;
}

/** What is on screen, and the parts that change it. */
export class Session {
  readonly backend: Backend;
  readonly addresses: Addresses;
  readonly form: Form;
  readonly messages = new Messages();
  readonly recall = new Recall();
  readonly settings: Settings;
  readonly history: History;
  readonly job: Job;
  readonly signIns: SignIns;
  readonly testing = new Testing(this);
  readonly opening = new Opening(this);
  readonly group = new Group(this);

  shown: Shown | null = $state.raw(null);
  /** The test that the one on screen repeated. */
  earlier: Shown | null = $state.raw(null);
  isExample: boolean = $state(false);
  /** The form holds someone else's request, which waits for the user's click. */
  isAsked: boolean = $state(false);
  /** What a watch had drawn when it ended by itself. */
  endedWatch: Watching | null = $state.raw(null);
  refusedUpload: RefusedUpload | null = $state.raw(null);
  dialog: DialogName | null = $state(null);
  /** What Esc does in the open dialog, if not just close it. */
  onDismiss: (() => unknown) | undefined;
  /** In a narrow window, where it is folded away. */
  isSidebarOpen: boolean = $state(false);
  private deletedFromScreen: string | null = null;
  /** The backend has one current report, so calls that change it take turns. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(backend: Backend) {
    this.backend = backend;
    this.addresses = new Addresses(backend);
    this.form = new Form(this.addresses);
    this.settings = new Settings(backend);
    this.history = new History(backend, this.messages);
    this.job = new Job(backend, this.messages);
    this.signIns = new SignIns(backend);
  }

  async start(): Promise<void> {
    await this.messages.attempt(() => this.settings.load());
    this.form.subject.addresses[1] ||= this.settings.preset?.compare_with ?? '';
    this.messages.problem ??= this.settings.preset?.warning?.text ?? takeUnfinished();
    void this.history.load();
    await this.backend.onOpened((opened) => void this.opening.receive(opened));
  }

  /** Whether the report on screen is of addresses that the form can test again. */
  get isRepeatable(): boolean {
    return Boolean(this.shown?.report.options) && !this.shown?.report.checkup && !this.isExample;
  }

  get details(): Details {
    const { form, settings } = this;
    const helpdesk = $state.snapshot(form.ticket?.helpdesk ?? null);
    return { labels: form.labels, name: settings.name.value, location: settings.location.value, helpdesk };
  }

  open(dialog: DialogName): void {
    [this.dialog, this.messages.problem] = [dialog, null];
  }

  close(): void {
    [this.dialog, this.messages.problem] = [null, null];
  }

  dismiss(): void {
    if (this.onDismiss) this.onDismiss();
    else this.close();
  }

  /** Puts a report on screen, and its test into the form. With none, the window is as it began. */
  show(shown: Shown | null, isExample = false): void {
    [this.shown, this.isExample, this.earlier, this.isAsked] = [shown, isExample, null, false];
    [this.opening.captures, this.isSidebarOpen, this.endedWatch, this.refusedUpload] = [
      [],
      false,
      null,
      null,
    ];
    this.messages.problem = shown?.warning?.text ?? this.messages.problem;
    [this.group.text, this.opening.picks] = [null, []];
    this.refillForm();
    if (shown?.id && !this.history.has(shown.id)) void this.history.load();
  }

  refillForm(): void {
    const { shown, form } = this;
    if (shown && this.isRepeatable) this.fillFormFrom(shown);
    else form.fill(subjectOf(['', (!shown && this.settings.preset?.compare_with) || '']));
  }

  fillFormFrom(shown: Shown): void {
    const { options } = shown.report;
    if (options) this.form.fill(this.recall.subjectOf(shown), { options, pages: repeatModeOf(shown.report) });
  }

  startAnew(): void {
    if (this.job.isBusy) return;
    this.messages.clear();
    this.show(null);
  }

  private inTurn(work: () => Promise<Shown>, then: (shown: Shown) => void): Promise<unknown> {
    return (this.turn = this.turn.then(() => this.messages.attempt(async () => then(await work()))));
  }

  /** Changes the report on screen in place. */
  async revise(work: () => Promise<Shown>): Promise<void> {
    if (!this.shown) return;
    await this.inTurn(work, (shown) => this.update(shown));
  }

  update(shown: Shown): void {
    this.shown = shown;
    this.messages.problem = shown.warning?.text ?? this.messages.problem;
    void this.history.load();
  }

  async openKept(id: string): Promise<void> {
    if (this.job.isBusy) return;
    this.messages.clear();
    await this.inTurn(
      () => this.backend.openKept(id),
      (shown) => this.show(shown),
    );
  }

  async deleteKept(entry: Entry): Promise<void> {
    if (!(await this.history.remove(entry))) return;
    if (this.earlier?.id === entry.id) this.earlier = null;
    if (this.shown?.id !== entry.id) return;
    this.deletedFromScreen = entry.id;
    this.startAnew();
  }

  /** It also returns to the screen, unless the user has begun something else there. */
  async restoreKept(id: string): Promise<void> {
    if (!(await this.history.restore(id))) return;
    if (id === this.deletedFromScreen && !this.shown && !this.form.subject.addresses[0])
      await this.openKept(id);
  }

  async showExample(example: Example): Promise<void> {
    await this.inTurn(
      () => this.backend.showExample(example),
      (shown) => this.show(shown, true),
    );
  }

  async changeSettings(change: { language?: Language; unit?: SpeedUnit }): Promise<void> {
    await this.messages.attempt(() => this.settings.change(change));
    await this.group.reword();
    await (this.shown ? this.revise(() => this.backend.reword()) : this.history.load());
  }
}

export const [getSession, setSession] = createContext<Session>();
