import type { Backend } from '../backend/backend';
import type { EarlyAnswer, Progress, Reply, Sample } from '../bindings';
import { settled } from '../frames';
import { advanced, withSample, type Activity } from './activity';
import type { Messages } from './messages.svelte';
import { hasAgreedToBrowser } from './pages';
import { noteBegun, noteEnded } from './unfinished';

/** The one long call that may be under way: its progress, and its Cancel. */
export class Job {
  activity: Activity | null = $state.raw(null);
  /** The answer so far, while the test goes on to check it. */
  early: EarlyAnswer | null = $state.raw(null);
  /** News waits here for the next frame, so that a slow screen skips pictures rather than falls behind. */
  private undrawn: Activity | null = null;
  private isCancelling = false;
  private waiting: (() => void)[] = [];

  private readonly backend: Backend;
  private readonly messages: Messages;

  constructor(backend: Backend, messages: Messages) {
    this.backend = backend;
    this.messages = messages;
  }

  get isBusy(): boolean {
    return this.activity !== null;
  }

  /** Undefined if it failed or was cancelled, or if another is under way. */
  async run<T>(activity: Activity, work: () => Promise<T>): Promise<T | undefined> {
    if (this.isBusy) return;
    this.activity = activity;
    this.messages.clear();
    noteBegun(activity);
    // Setting the charts up would otherwise compete with the handshake that is being timed.
    if (activity.kind === 'testing') await settled();
    const outcome = this.isCancelling ? undefined : await this.messages.attempt(work);
    noteEnded();
    [this.activity, this.undrawn, this.early, this.isCancelling] = [null, null, null, false];
    // After the caller has shown the outcome.
    for (const resume of this.waiting.splice(0)) setTimeout(resume);
    return outcome;
  }

  async idle(): Promise<void> {
    while (this.isBusy) await new Promise<void>((resume) => this.waiting.push(resume));
  }

  cancel(): void {
    if (!this.isBusy) return;
    this.isCancelling = true;
    void this.backend.cancel();
  }

  /** Answers a page's test that waits for the user. */
  async reply(reply: Reply): Promise<void> {
    await this.messages.attempt(() => this.backend.reply(reply));
  }

  readonly onProgress = (progress: Progress): void => {
    this.repeatCancel();
    if (!this.activity) return;
    if (progress.event === 'page' && progress.live.stage === 'notice' && hasAgreedToBrowser())
      return void this.reply('go_on');
    if (!this.undrawn) requestAnimationFrame(() => this.draw());
    this.undrawn = advanced(this.undrawn ?? this.activity, progress);
  };

  readonly onAnswer = (answer: EarlyAnswer): void => {
    if (this.isBusy) this.early = answer;
  };

  readonly onSample = (sample: Sample): void => {
    this.repeatCancel();
    if (this.activity?.kind === 'watching')
      [this.activity, this.undrawn] = [withSample(this.activity, sample), null];
  };

  /** A Cancel can overtake the call that it is meant for, so it is repeated at each sign of life. */
  private repeatCancel(): void {
    if (this.isCancelling) this.cancel();
  }

  private draw(): void {
    [this.activity, this.undrawn] = [this.undrawn ?? this.activity, null];
  }
}
